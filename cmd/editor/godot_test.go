package main

import (
	"context"
	"encoding/json"
	"fmt"
	"math"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"plinth/editor/command"
	"plinth/engine/collision"
	"plinth/engine/component"
	"plinth/engine/geom"
	"plinth/engine/navigation"
	"plinth/engine/renderable"
	"plinth/engine/scene"
	"plinth/internal/testenv"
	"plinth/project"
)

// godotRun is some questions for Godot about the scenes of an export, each with what checks its answer.
type godotRun struct {
	t      *testing.T
	parts  []godotPart
	checks []func(answer string)
}

type godotPart struct {
	Scene     string   `json:"scene"`
	Questions []string `json:"questions"`
}

func (r *godotRun) enter(file string) {
	r.parts = append(r.parts, godotPart{"res://plinth/" + file + ".tscn", []string{}})
}

// ask takes an expression for testdata/godot/probe.gd, and a test of its answer.
func (r *godotRun) ask(question, want string, right func(answer string) bool) {
	part := &r.parts[len(r.parts)-1]
	part.Questions = append(part.Questions, question)
	in := part.Scene
	r.checks = append(r.checks, func(answer string) {
		if !right(answer) {
			r.t.Errorf("%s: %s is %s, want %s", in, question, answer, want)
		}
	})
}

func (r *godotRun) want(question string, want any) {
	r.ask(question, fmt.Sprint(want), func(answer string) bool { return answer == fmt.Sprint(want) })
}

func (r *godotRun) near(question string, within float64, want ...float64) {
	r.ask(question, fmt.Sprint(want), func(answer string) bool {
		got := numbersIn(r.t, strings.FieldsFunc(answer, func(c rune) bool { return strings.ContainsRune("[],", c) }))
		return slices.EqualFunc(got, want, func(a, b float64) bool { return math.Abs(a-b) <= within })
	})
}

var godotComplaint = regexp.MustCompile(`(?m)^.*(ERROR|WARNING).*\n.*`)

// godot runs Godot without a display, and fails on any error or warning.
func godot(t *testing.T, dir string, args ...string) string {
	t.Helper()
	ctx, cancel := context.WithTimeout(t.Context(), 8*time.Minute) // its first run installs it
	defer cancel()
	run := exec.CommandContext(ctx, testenv.Shared(t, "peers/godot4"), append([]string{"--headless", "--path", dir}, args...)...)
	run.Env = append(os.Environ(), "XDG_CONFIG_HOME="+t.TempDir(), "XDG_DATA_HOME="+t.TempDir())
	out, err := run.CombinedOutput()
	if complaints := godotComplaint.FindAllString(string(out), 20); err != nil || complaints != nil {
		t.Fatalf("Godot %v: %v\n%s", args, err, strings.Join(complaints, "\n"))
	}
	return string(out)
}

// run asks once under each physics engine.
func (r *godotRun) run(dir string) {
	questions, err := json.Marshal(r.parts)
	must(r.t, err)
	must(r.t, os.WriteFile(filepath.Join(dir, "questions.json"), questions, 0o666))
	must(r.t, os.WriteFile(filepath.Join(dir, "probe.gd"), readFile(r.t, "testdata/godot/probe.gd"), 0o666))
	godot(r.t, dir, "--import")
	for _, engine := range []string{"GodotPhysics3D", "Jolt Physics"} {
		must(r.t, os.WriteFile(filepath.Join(dir, "override.cfg"), fmt.Appendf(nil, "[physics]\n3d/physics_engine=%q\n", engine), 0o666))
		answers := regexp.MustCompile(`(?m)^answer (.*)$`).FindAllStringSubmatch(godot(r.t, dir, "--debug", "--script", "probe.gd"), -1)
		if len(answers) != len(r.checks) {
			r.t.Fatalf("%d answers to %d questions", len(answers), len(r.checks))
		}
		for i, check := range r.checks {
			check(answers[i][1])
		}
		if r.t.Failed() {
			r.t.Fatal("that was with " + engine)
		}
	}
}

func readFile(t *testing.T, name string) []byte {
	t.Helper()
	data, err := os.ReadFile(name)
	must(t, err)
	return data
}

func vector(v geom.Vec3) string { return fmt.Sprintf("Vector3(%f, %f, %f)", v[0], v[1], v[2]) }

// rays aims at random entities of the current scene. It passes over a ray that grazes an edge, where either answer is right.
func (r *godotRun) rays(s *command.Session, count int) {
	w, random := s.Document().World, rand.New(rand.NewPCG(1, 2))
	slots, walkers := w.Scene.Subtree(nil, scene.Root), navigation.Walkers(w)
	ordinary := func(slot scene.Slot) bool {
		return !slices.ContainsFunc(walkers, func(walker scene.Slot) bool { return slot == walker || w.Scene.Under(slot, walker) })
	}
	approximate := func(slot scene.Slot) bool { // in Godot these are at rest, or one box
		return renderable.Of(w).Rig(slot) != nil || strings.HasPrefix(w.Scene.Path(slot), "Pushed")
	}
	cast := func(ray geom.Ray) (scene.Slot, float64) {
		if slot, distance, hit := collision.Of(w).Raycast(ray, 100, ordinary); hit {
			return slot, distance
		}
		return scene.Root, -1
	}
	scatter := func() geom.Vec3 { return geom.Vec3{random.NormFloat64(), random.NormFloat64(), random.NormFloat64()} }
	for asked := 0; asked < count; {
		aim, direction := w.Matrix(slots[random.IntN(len(slots))]).Origin.Add(scatter().Mul(0.4)), geom.Unit(scatter())
		ray := geom.Ray{Origin: aim.Sub(direction.Mul(8)), Dir: direction}
		slot, distance := cast(ray)
		plain := !approximate(slot) && !collision.Of(w).Any(geom.Box{Min: ray.Origin, Max: ray.Origin}, func(scene.Slot) bool { return true })
		for range 8 {
			_, beside := cast(geom.Ray{Origin: ray.Origin.Add(scatter().Mul(0.002)), Dir: direction})
			plain = plain && math.Abs(beside-distance) < 0.03
		}
		for part := 0.0; part <= 1; part += 0.002 {
			p := ray.At(part * travelled(distance))
			plain = plain && !collision.Of(w).Any(new(geom.Box{Min: p, Max: p}).Grown(1), approximate)
		}
		if plain {
			r.near("ray("+vector(ray.Origin)+", "+vector(direction)+")", 0.01, distance)
			asked++
		}
	}
}

// travelled is how far a ray has gone.
func travelled(hit float64) float64 {
	if hit < 0 {
		return 100
	}
	return hit
}

// counts holds a scene's nodes against its entities.
func (r *godotRun) counts(s *command.Session) {
	w, instances, tiles := s.Document().World, 0, 0
	for _, e := range w.Scene.All() {
		if e.IsInstance() && e.Name != "Pushed" {
			instances++
		}
		if tiled, t := scene.Find[component.Tiled](e); t != nil {
			tiles += tiled.Count()
		}
	}
	r.want("entities()", w.Scene.Len())
	r.want("instances()", instances)
	r.want(`count("Light3D") + count("Light2D")`, len(w.Members(component.LightType))+len(w.Members(component.Light2DType)))
	r.want(`count("Camera3D") + count("Camera2D")`, len(w.Members(component.CameraType)))
	if w.Is2D() {
		r.want("tiles()", tiles)
	} else {
		r.want("triangles()", renderable.Of(w).Triangles())
	}
}

func TestGodotLoadsAnExportAndAgreesWithPlinth(t *testing.T) {
	t.Parallel()
	dir, out := filepath.Join(t.TempDir(), "project"), t.TempDir()
	must(t, project.CreateSample(dir))
	runQuietly(t, "exec", dir, "testdata/godot/build.txt")
	report := strings.Join(runQuietly(t, "export", dir, out, "--godot"), "\n")
	for _, want := range []string{"Rules", "enchanted.frag", "awkward: Pushed has another kind of body"} {
		if !strings.Contains(report, want) {
			t.Errorf("the report does not mention %s:\n%s", want, report)
		}
	}
	s, printed := openSession(t, dir)
	r := &godotRun{t: t}
	for _, name := range s.Workspace.Prefabs.Names() {
		r.enter("prefabs/" + name)
		r.want("scene.name", `"`+name+`"`)
	}
	r.enter("scenes/odd")
	r.want(`[at("Body/Shape/门2").if_, at("Environment").get_class(), at("__").get_class()]`, `["","MeshInstance3D","MeshInstance3D"]`)
	for _, name := range []string{"courtyard", "hall", "cave", "flat", "awkward"} {
		must(t, s.Run("setscene "+name))
		r.enter("scenes/" + name)
		r.counts(s)
		r.want("starts", map[string]int{"courtyard": 1, "hall": 1, "cave": 1, "awkward": 1}[name])
		if name == "flat" {
			askOfFlat(r)
		} else if !s.Document().World.Is2D() {
			r.rays(s, 300)
		}
	}
	askOfAwkward(r)
	printed.Reset()
	must(t, s.Run("navpath -3 0 -12 2 0 -4; play; pause; step 15"))
	var way struct{ Length float64 }
	must(t, json.NewDecoder(printed).Decode(&way))
	r.near("way(Vector3(-3, 0, -12), Vector3(2, 0, -4))", 0.5, way.Length, 0)
	r.near("way(Vector3(-18, 0, -3), Vector3(18, 0, -3))", 1.5, 36, 0)   // over six tiles
	r.want("way(Vector3(10, 0, 15), Vector3(17.5, 0, 17))[1] > 1", true) // the room has no door
	w := s.Document().World
	posed := renderable.Of(w).Poses.Current(w.Scene.Named("Dancer")[0])
	bounds := geom.EmptyBox()
	for i := range posed.Meshes {
		m := &posed.Meshes[i]
		for _, p := range m.Mesh().Positions {
			bounds.Add(m.Matrix.Point(geom.Wide(p)))
		}
	}
	r.want(`seek("Dancer/Skeleton/AnimationPlayer", at("Dancer/Skeleton/AnimationPlayer").autoplay, 0.25)`, true)
	r.near(`skinned("Dancer/Skeleton")`, 0.005, append(bounds.Min[:], bounds.Max[:]...)...)
	r.run(out)
}

func askOfFlat(r *godotRun) {
	r.near("ray2d(Vector2(0, -20), Vector2(1, 0))", 0.01, 30) // the block's left side is at 3 m
	r.near("ray2d(Vector2(40, -100), Vector2(0, 1))", 0.01, 65)
	r.near("ray2d(Vector2(0, 0), Vector2(-1, 0))", 0.01, 30) // the wheel's radius is 1 m
	r.near("ray2d(Vector2(15, 0), Vector2(0, 1))", 0.01, 40)
	r.near("ray2d(Vector2(400005, 0), Vector2(0, 1))", 0.1, 40)
	r.near("ray2d(Vector2(2.5, 100), Vector2(0, 1))", 0.01, 97.5) // a quarter up the slope
	r.near("ray2d(Vector2(22.5, 100), Vector2(0, 1))", 0.01, 92.5)
	r.want(`[at("Wheel").get_class(), at("Wheel").scale, at("Wheel/Hinge").get_class()]`, `["RigidBody2D",[1,1],"PinJoint2D"]`)
	r.want(`[at("Coin").scene_file_path, at("Coin").position, at("Coin/Trigger").get_class()]`, `["res://plinth/prefabs/Coin (10 px).tscn",[0,-90],"Area2D"]`)
}

func askOfAwkward(r *godotRun) {
	const gate = `at("a_b_ _c_/Gate")`
	for _, pair := range [][2]string{
		{`[at("Tall").scene_file_path, at("Tall/Pole").scale.y, at("Tall/Bulb").omni_range, at("Post/Pole").scale.y]`, `["res://plinth/prefabs/Post.tscn",5,3,2]`},
		{`[at("Bare/Ball"), at("Bare").find_children("*", "Light3D", true, false)[0].get_class(), at("Bare/Cap/Extra")]`, `[null,"SpotLight3D","Bare/Cap/Extra"]`},
		{`[at("Second/Right").scene_file_path, at("Second/Right/Cap").get_active_material(0).albedo_color]`, `["res://plinth/prefabs/Post.tscn","00ff00ff"]`},
		{`[at("Second/Left/Pole").visible, at("Pair/Left/Pole").visible, at("Secret").visible, at("Secret").mesh]`, `[false,true,false,"res://plinth/meshes/builtin/cube.tres"]`},
		{`at("Mirrored").get_active_material(0)`, `"res://plinth/materials/brick.tres"`},
		{`[at("Post/Gate").key, at("Second/Left/Gate").key, at("Tall/Gate").key, at("Bare/Gate").key]`, `["Post/Ball","Second/Left/Ball","Fence",null]`},
		{`[at("Post/Gate").speed, at("Tall/Gate").speed, get_nodes_in_group("Gate").size()]`, `[1.5,4,9]`},
		{`[` + gate + `.name_, ` + gate + `.key, ` + gate + `.guards, ` + gate + `.mood, ` + gate + `.range]`, `["say \"hi\"\n\\","Tall/Ball",["Wall",null,"Fence"],"alert",7]`},
		{`[` + gate + `.get("tür"), ` + gate + `.stops, ` + gate + `.sign, ` + gate + `.loot]`, `["102030ff",[[1,2,3]],"res://plinth/assets/cave/coin.png","res://plinth/models/kit/barrel.glb.tscn"]`},
		{`[area_at(Vector3(-5.9, 1.9, 0.9)), area_at(Vector3(-6.1, 1, 0))]`, `["Zone",null]`},
		{`at("Zone").get_node(at("Zone").get_meta("plinth").Rules.rules.values()[0].do[0].target)`, `"Wall"`},
		{`[at("Hero").get_class(), at("Hero").position, at("Hero").rotation_degrees, at("Guard").get_class()]`, `["Marker3D",[1,0,-3],[0,90,0],"CharacterBody3D"]`},
		{`[scene.translate(Vector3(0, 50, 0)), at("Stretched/Sheared/Body").global_position, scene.translate(Vector3(0, -50, 0))]`, `[null,[-10,52,8],null]`},
		{`at("Route").curve.get_baked_length()`, `7`},
		{`[at("Fire").stream.loop_mode, at("Fire").get_meta("autoplay")]`, `[1,true]`},
		{`ray(Vector3(0, 1, -20), Vector3(0, 0, 1))`, `11.75`},
		{`[seek("Film/Timeline", "timeline", 1), at("Lift").position, at("Beam").spot_angle, at("Lift/Body").get_class()]`, `[true,[16,2,-16],40,"AnimatableBody3D"]`},
	} {
		r.want(pair[0], pair[1])
	}
}
