package logictest

import (
	"strings"
	"testing"
)

func TestAScriptHasInputsWaitsSpawnsAndDestroys(t *testing.T) {
	l := scripted(t, "\ufeff"+strings.ReplaceAll(`inputs = {speed = 2}
function start() wait(1); vars.n = vars.n + 1 end
function update(dt) self:set("Transform.position.y", self:get("Transform.position.y") + inputs.speed * dt) end
function message(name) spawn("Bat", 0, 2, 0); find("Door"):destroy() end`, "\n", "\r\n"))
	l.want("get Script.inputs.speed; add cube Door; select S; problems; play; step 59; var n; step; var n; get Transform.position.y", "2 0 1 2")
	l.want("set Script.inputs.speed 4; step 30; get Transform.position.y; send go; keep; select Bat; get Transform.position", "4 [0,2,0]")
	l.fails("select Door", "Door")
	l.want("stop; select S; get Script.inputs.speed; get Transform.position.y; select Door", "4 0")
}

func TestATurretShootsAtThePlayerThatItSees(t *testing.T) {
	l := scripted(t, `function start()
  while true do
    wait(0.5)
    local from, to = self:position(), player():position()
    local way = {to.x - from.x, to.y + 1 - from.y, to.z - from.z}
    if not raycast(from, way, self:distance(player()) - 1) then
      self:lookat(to.x, from.y, to.z)
      draw.line(from, to)
      spawn("Bat"):tween("Transform.position", to, 1)
      vars.n = vars.n + 1
    end
  end
end`)
	l.run("move 10 1 0", ground, "add cube Wall; scale 1 5 5; move 5 0 0; play")
	l.want("step 60; var n; delete; step 30; var n; select S; get Transform.rotation; step 29; select Bat; step; get Transform.position.x", "0 1 [0,90,0] 5")
}

func TestARayHitsBodiesIn2D(t *testing.T) {
	l := scripted(t, `function update() local hit, far = raycast(0, 0, 0, 1, 0, 0); vars.said = tostring(hit) .. " " .. tostring(far) end`)
	l.want("2d on; add body2d Wall; set Body2D.kind static; move 8 0 0; play; step; var said", `"Wall 7.5"`)
}

func TestSavingAScriptKeepsWhatPlayHasChanged(t *testing.T) {
	const source = `local ticks, STEP = 0, 1
total = 0
function start() vars.said = vars.said .. "s" end
function update() ticks = ticks + STEP; total = total + 1; vars.n = ticks + 1000 * total end`
	l := scripted(t, source)
	l.want("play; step 5; var n", "5005")
	l.write(strings.Replace(source, "0, 1", "0, 100", 1))
	l.want("step; var n; var said", `6105 "s"`)
	l.write("function update(\n\nend")
	l.fails("step", "assets/s.lua:3:")
	l.write(source)
	l.want("step; var n", "8206")
}

func TestAnErrorPausesPlayWithFileLineAndEntity(t *testing.T) {
	l := scripted(t, "function start()\n  pcall(wait, 0.1)\n  self:get('Light.range')\nend")
	l.fails("play; step 10", "play is paused", "the Script of S", "assets/s.lua:3:", "S has no Light")
	l.run("step 2; stop")
	l.write("x = = 1")
	l.holds(l.run("problems"), "assets/s.lua:1:")
}

func TestAScriptReachesNothingOutsideAndRunsAlike(t *testing.T) {
	l := scripted(t, `function start()
  assert(not (os or io or require or dofile or loadfile or load or loadstring or debug or package or getfenv or module or ("").dump))
  for name in pairs(math) do vars.said = vars.said .. name end
  vars.said = vars.said .. math.random(1e9) .. tostring({}) .. string.format("%s %5.2f", print, 1) .. ("a,b"):gsub("%a", string.upper)
end`)
	first := l.run("play; step; var said; stop")
	l.holds(first, "tablefunction  1.00A,B")
	l.want("play; step; var said", first)
}

func TestWhatRunsAwayEndsAsAnError(t *testing.T) {
	for body, reason := range map[string]string{
		`while true do end`: "runs too long",
		`while true do pcall(function() while true do end end) end`:                              "runs too long",
		`local a, b = ("x"):rep(2e5), ("x"):rep(2e5); while a == b do end`:                       "runs too long",
		`local function f() return 1 + f() end f()`:                                              "stack overflow",
		`local t = setmetatable({}, {__index = function(t, k) return t[k] + 1 end}); return t.x`: "stack overflow",
		`while true do pcall(spawn, "Bat") end`:                                                  "run away",
		`local s = "x" while true do s = s .. s end`:                                             "memory",
		`while true do spawn("Label"):set("Text.text", ("x"):rep(2e5)) wait() end`:               "memory",
		`return ("x"):rep(1e12)`:                                                                 "memory",
		`local t = {} while true do t[#t + 1] = ("x"):rep(1e5) .. #t end`:                        "memory",
		`local t = {} while true do t[#t + 1] = {[2e5] = 1} end`:                                 "memory",
		`all = {} while true do for i = 1, 1e4 do all = {all, i, {}} end wait() end`:             "memory",
		`return table.concat({1, 2, 3, 4, 5}, ("x"):rep(2e5))`:                                   "memory",
		`return ("x"):rep(5000):gsub(".", ("y"):rep(5000))`:                                      "memory",
		`return ("a"):rep(200):find(("a*"):rep(20) .. "b")`:                                      "too long",
		`return ("%0999999d"):format(1)`:                                                         "invalid format",
	} {
		t.Run(body, func(t *testing.T) {
			l := scripted(t, "function start() "+body+" end")
			l.run("add text Label; prefab Label")
			before := string(l.Document().Encode())
			err := l.Run("play; step 600")
			if err == nil || !strings.Contains(err.Error(), "the Script of S: assets/s.lua") ||
				!strings.Contains(err.Error(), reason) && (reason != "memory" || !strings.Contains(err.Error(), "runs too long")) { // on a slow machine
				t.Errorf("got %v, want %s", err, reason)
			}
			l.run("step; stop")
			if string(l.Document().Encode()) != before {
				t.Error("the scene has changed")
			}
		})
	}
}

func BenchmarkThousandScripts(b *testing.B) {
	l := scripted(b, `inputs = {speed = 2}
function update(dt) self:set("Transform.position.y", self:get("Transform.position.y") + inputs.speed * dt) end`)
	l.run("arraygrid 40 1 25 2 0 2")
	l.steps(b)
}
