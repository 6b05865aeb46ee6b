---@meta
-- What Plinth gives a script, for completion in an editor that has the Lua language server. It is never run.

---@class Vector
---@field x number
---@field y number
---@field z number

---@alias Point Vector|number[]|Entity

---@class Entity
local Entity = {}

---Reads a field, such as "Light.intensity", "name" or "visible".
---@param field string
---@return any
function Entity:get(field) end

---Sets a field to a number, true or false, a vector, an entity, or text as the console takes it.
---@param field string
function Entity:set(field, value, ...) end

---Takes a field to a value over time.
---@param field string
---@param seconds number
---@param ease? "linear"|"smooth"|"in"|"out"
function Entity:tween(field, value, seconds, ease) end

---@return Vector # in the world
function Entity:position() end

---@param to Point
---@return number
function Entity:distance(to) end

---Turns its -Z toward a point; in a 2D scene its X.
---@param at Point
function Entity:lookat(at) end

---@param to Point
function Entity:teleport(to) end

---@param message string
function Entity:send(message) end

---@return Entity?
function Entity:parent() end

---@return boolean
function Entity:exists() end

function Entity:destroy() end

---The entity that has this script.
---@type Entity
self = nil

---The variables that it sees: its own, its ancestors' and the project's.
---@type table<string, number|boolean|string>
vars = nil

---Returns the entity of that name or path which is nearest in the tree.
---@param name string
---@return Entity?
function find(name) end

---Adds a prefab at a point, or else where this entity is and turned as it is.
---@param prefab string
---@return Entity
---@overload fun(prefab: string, at?: Point): Entity
function spawn(prefab, x, y, z) end

---Returns the first thing that collides along a ray, other than this entity and its parts.
---@param from Point
---@param direction Vector|number[]
---@param metres? number
---@return Entity? hit, number? distance, Vector? point
function raycast(from, direction, metres) end

---The properties of the tiles at a point, or nil where there is none.
---@param at Point
---@return table<string, number|boolean|string>?
function tile(at) end

---@return Entity?
function player() end

---Pauses this function, by default for one step.
---@param seconds? number
function wait(seconds) end

---@return number # seconds since the scene began
function time() end

---Starts the scene again.
function restart() end

input = {}

---@param action string
---@return boolean
function input.held(action) end

---@param action string
---@return boolean
function input.pressed(action) end

---@param action string
---@return number
function input.value(action) end

---Shapes that show for one step. A colour is text such as "#ff8000".
draw = {}

---@param at Point
function draw.point(at, color) end

---@param from Point
---@param to Point
function draw.line(from, to, color) end

---@param at Point
---@param radius number
function draw.sphere(at, radius, color) end

---@param at Point
function draw.text(at, text, color) end
