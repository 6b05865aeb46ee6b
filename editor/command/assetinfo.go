package command

import (
	"slices"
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
		pixels, err := value.Image.Load()
		if err != nil {
			return err
		}
		o = o.image(value, pixels)
	case *asset.Model:
		o = o.model(value)
	case *asset.Sound:
		o = o.number("duration", value.Seconds()).count("rate", value.Rate).count("channels", value.Channels)
	}
	return c.Print(o.String())
}

func (o object) image(t *asset.Texture, p *asset.Pixels) object {
	size := p.Rect.Size()
	mean, format := meanOf(p.Pix), "RGBA"
	if p.Floats != nil {
		mean, format = meanOf(p.Floats), "float"
	} else if p.Compiled != nil {
		format = "DXT" + strconv.Itoa(p.Compiled.DXT)
	}
	o = appendNumbers(o.count("width", size.X).count("height", size.Y).key("mean"), mean[:]...)
	o = o.text("format", format)
	if t.Flipbook == nil {
		return o
	}
	var tags []string
	for _, tag := range t.Flipbook.Tags {
		tags = append(tags, tag.Name)
	}
	return o.count("frames", len(t.Flipbook.Seconds)).texts("animations", tags)
}

func meanOf[T uint8 | float32](rgba []T) (mean [4]float64) {
	for i, level := range rgba {
		mean[i%4] += float64(level)
	}
	for i := range mean {
		mean[i] /= float64(len(rgba) / 4)
	}
	return mean
}

func (o object) model(m *asset.Model) object {
	submeshes, _ := m.Submeshes("") // every model has its default scene
	triangles, bounds := 0, geom.EmptyBox()
	for _, sub := range submeshes {
		triangles += sub.Mesh.TriangleCount()
		for i := range sub.Mesh.Indices {
			bounds.Add(sub.Matrix.Point(sub.Mesh.Corner(i)))
		}
	}
	return o.count("triangles", triangles).bounds(bounds).texts("parts", m.Parts()).texts("warnings", slices.Concat(m.Warnings, m.Notes))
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
