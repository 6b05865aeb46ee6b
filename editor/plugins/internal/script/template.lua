-- Each entity with this script has its own copy of these. The inspector shows them.
inputs = {speed = 45}

function start()
end

-- 60 times a second.
function update(dt)
  self:set("Transform.rotation.y", self:get("Transform.rotation.y") + inputs.speed * dt)
end

-- Also: enter(other), leave(other), use(other) and message(name, other);
-- with an Agent see(other), lose(other) and arrive(other).
