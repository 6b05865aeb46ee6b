# Runs each scene of questions.json, and prints the value of each of its expressions as JSON.
extends SceneTree

@warning_ignore_start("incompatible_ternary", "integer_division")

var scene: Node
var starts: int # as soon as the scene is ready


func _initialize() -> void:
	await process_frame
	for part in JSON.parse_string(FileAccess.get_file_as_string("res://questions.json")):
		scene = load(part.scene).instantiate()
		for body in scene.find_children("*", "RigidBody3D") + scene.find_children("*", "RigidBody2D"):
			body.freeze = true
		for player in scene.find_children("*", "AnimationPlayer"):
			player.callback_mode_process = AnimationMixer.ANIMATION_CALLBACK_MODE_PROCESS_MANUAL
		for player in scene.find_children("*", "AudioStreamPlayer3D") + scene.find_children("*", "AudioStreamPlayer"):
			player.set_meta("autoplay", player.autoplay)
			player.autoplay = false # one that plays when Godot quits is reported as a leak
		root.add_child(scene)
		starts = get_nodes_in_group("player_start").size()
		for i in 3:
			await physics_frame
		if scene.has_node("Navigation"):
			var region: NavigationRegion3D = scene.get_node("Navigation")
			var map := region.get_navigation_map()
			while NavigationServer3D.map_get_iteration_id(map) == 0 or NavigationServer3D.map_get_closest_point_owner(map, Vector3()) != region.get_rid():
				await physics_frame
		for question in part.questions:
			var expression := Expression.new()
			expression.parse(question)
			print("answer ", JSON.stringify(plain(expression.execute([], self))))
		scene.free()
	quit()


func plain(value: Variant) -> Variant:
	match typeof(value):
		TYPE_FLOAT:
			return int(round(value)) if abs(value - round(value)) < 0.0005 else snappedf(value, 0.001)
		TYPE_VECTOR2:
			return plain([value.x, value.y])
		TYPE_VECTOR3:
			return plain([value.x, value.y, value.z])
		TYPE_COLOR:
			return value.to_html()
		TYPE_ARRAY:
			return Array(value, TYPE_NIL, "", null).map(plain)
		TYPE_OBJECT:
			return null if value == null else str(scene.get_path_to(value)) if value is Node else value.resource_path
	return value


func at(path: String) -> Node:
	return scene.get_node_or_null(path)


func count(type: String) -> int:
	return scene.find_children("*", type, true, false).size()


func instances() -> int:
	return scene.find_children("*", "", true, false).filter(func(n: Node) -> bool: return n.scene_file_path != "").size()


func entities() -> int:
	return scene.find_children("*", "", true, false).filter(func(n: Node) -> bool: return n.has_meta("plinth_id")).size()


func triangles() -> int:
	var sum := 0
	for n: MeshInstance3D in scene.find_children("*", "MeshInstance3D", true, false):
		for i in n.mesh.get_surface_count() if n.is_visible_in_tree() else 0:
			sum += n.mesh.surface_get_arrays(i)[Mesh.ARRAY_INDEX].size() / 3
	return sum


func tiles() -> int:
	var sum := 0
	for n: TileMapLayer in scene.find_children("*", "TileMapLayer", true, false):
		for cell in n.get_used_cells():
			sum += int(n.get_cell_tile_data(cell) != null and n.name != "Patterns")
	return sum


# ray returns how far one goes among the bodies that do not walk, or -1.
func ray(from: Vector3, direction: Vector3) -> float:
	var query := PhysicsRayQueryParameters3D.create(from, from + direction * 100)
	for actor: CharacterBody3D in scene.find_children("*", "CharacterBody3D", true, false):
		query.exclude += [actor.get_rid()]
	var hit := root.world_3d.direct_space_state.intersect_ray(query)
	return from.distance_to(hit.position) if hit else -1.0


func ray2d(from: Vector2, direction: Vector2) -> float:
	var hit := root.world_2d.direct_space_state.intersect_ray(PhysicsRayQueryParameters2D.create(from, from + direction * 5000))
	return from.distance_to(hit.position) if hit else -1.0


func area_at(point: Vector3) -> Node:
	var query := PhysicsPointQueryParameters3D.new()
	query.position = point
	query.collide_with_areas = true
	query.collide_with_bodies = false
	var hits := root.world_3d.direct_space_state.intersect_point(query)
	return hits[0].collider if hits else null


# way returns the length of a walk, and how far from its goal it ends as seen from above.
func way(from: Vector3, to: Vector3) -> Array:
	var points := NavigationServer3D.map_get_path(root.world_3d.navigation_map, from, to, true)
	var length := 0.0
	for i in range(1, points.size()):
		length += points[i].distance_to(points[i - 1])
	return [length, ((points[-1] - to) * Vector3(1, 0, 1)).length()]


func seek(player: String, clip: String, seconds: float) -> bool:
	at(player).play(clip, 0)
	at(player).seek(seconds, true)
	return true


# skinned returns the corners of the box round the vertices below a skeleton, as it is posed.
func skinned(path: String) -> Array:
	var skeleton: Skeleton3D = at(path)
	var low := Vector3.INF
	var high := -Vector3.INF
	for n: MeshInstance3D in skeleton.find_children("*", "MeshInstance3D", true, false):
		for surface in n.mesh.get_surface_count():
			var arrays := n.mesh.surface_get_arrays(surface)
			for i in arrays[Mesh.ARRAY_VERTEX].size():
				var p := Vector3()
				for j in range(4 * i, 4 * i + 4):
					var bind: int = arrays[Mesh.ARRAY_BONES][j]
					var pose := skeleton.get_bone_global_pose(skeleton.find_bone(n.skin.get_bind_name(bind)))
					p += pose * n.skin.get_bind_pose(bind) * arrays[Mesh.ARRAY_VERTEX][i] * arrays[Mesh.ARRAY_WEIGHTS][j]
				low = low.min(p)
				high = high.max(p)
	return [low, high]
