package command

import (
	"strconv"

	"plinth/engine/asset"
	"plinth/engine/geom"
	"plinth/engine/schema"
)

func init() {
	Register(Command{
		Name: "asset", Usage: "ASSET", Needs: NeedsProject, Run: describeAsset, Complete: first(assetPaths),
		Help: "Prints an asset's facts as JSON: an image's width, height and mean colour; a model's triangles, bounds and parts; or a sound's duration, rate and channels.",
	})
}

func describeAsset(c *Call) error {
	f, err := c.assetFile()
	if err != nil {
		return err
	}
	reading := c.Workspace.Project.Assets.Reader().Read(f, asset.Reading{}) // as its files are now
	if reading.Err != nil {
		return reading.Err
	}
	o := newObject().text("path", f.Path).text("id", string(f.ID)).text("kind", string(f.Kind))
	switch value := reading.Value.(type) {
	case *asset.Texture:
		o = o.image(value)
	case *asset.Model:
		o = o.model(value)
	case *asset.Sound:
		o = o.number("duration", value.Seconds()).count("rate", value.Rate).count("channels", value.Channels)
	}
	return c.Print(o.String())
}

func (o object) image(t *asset.Texture) object {
	size := t.Image.Rect.Size()
	var sums [4]int64
	for i, level := range t.Image.Pix {
		sums[i%4] += int64(level)
	}
	var mean [4]float64
	for i, sum := range sums {
		mean[i] = float64(sum) / float64(size.X*size.Y)
	}
	o = appendNumbers(o.count("width", size.X).count("height", size.Y).key("mean"), mean[:]...)
	if t.Compiled == nil {
		return o.text("format", "RGBA")
	}
	return o.text("format", "DXT"+strconv.Itoa(t.Compiled.DXT))
}

func (o object) model(m *asset.Model) object {
	pieces, _ := m.Submeshes("") // every model has its default scene
	triangles, bounds := 0, geom.EmptyBox()
	for _, piece := range pieces {
		triangles += piece.Mesh.TriangleCount()
		for i := range piece.Mesh.Indices {
			bounds.Add(piece.Matrix.Point(piece.Mesh.Corner(i)))
		}
	}
	return o.count("triangles", triangles).bounds(bounds).texts("parts", m.Parts()).texts("warnings", m.Warnings)
}

func (o object) texts(name string, texts []string) object {
	b := append(o.key(name), '[')
	for i, text := range texts {
		if i > 0 {
			b = append(b, ',')
		}
		b = schema.AppendText(b, text)
	}
	return append(b, ']')
}

// bounds has null for the corners of an empty box.
func (o object) bounds(box geom.Box) object {
	if box.Empty() {
		return o.null("min").null("max")
	}
	return o.vec("min", box.Min).vec("max", box.Max)
}
