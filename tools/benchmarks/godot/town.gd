# Godot's side of the lit-frame benchmark. It builds the town of town.json, then draws a frame for each message.
extends SceneTree

# A mesh takes at most 8 lights, so the floor and merged boxes come in squares of this side.
const SQUARE = 8.0
const TO_EYE = Vector3(0.6123724, -0.6123724, 0.5)
const UP = Vector3(0, 0, 1)

var peer = StreamPeerTCP.new()
var view = Viewport.new()
var camera = Camera.new()
var cube = CubeMesh.new()
var materials = {}
var movers = []
var owes_answer = false


func vector(numbers):
	return Vector3(numbers[0], numbers[1], numbers[2])


func placement(box):
	var low = vector(box[0])
	var high = vector(box[1])
	return Transform(Basis().scaled((high - low) / 2), (low + high) / 2)


func material_of(color):
	if not materials.has(color):
		materials[color] = SpatialMaterial.new()
		materials[color].albedo_color = Color(color)
		materials[color].params_diffuse_mode = SpatialMaterial.DIFFUSE_LAMBERT
		materials[color].params_specular_mode = SpatialMaterial.SPECULAR_DISABLED
		materials[color].metallic_specular = 0
	return materials[color]


func add_mesh(mesh, color):
	var instance = MeshInstance.new()
	instance.mesh = mesh
	instance.material_override = material_of(color)
	view.add_child(instance)
	return instance


func add_floor(box):
	var square = QuadMesh.new()
	square.size = Vector2(SQUARE, SQUARE)
	for y in range(box[0][1], box[1][1], SQUARE):
		for x in range(box[0][0], box[1][0], SQUARE):
			var instance = add_mesh(square, box[2])
			instance.translation = Vector3(x + SQUARE / 2, y + SQUARE / 2, box[1][2])
			instance.cast_shadow = GeometryInstance.SHADOW_CASTING_SETTING_OFF


func add_merged(boxes):
	var groups = {}
	for box in boxes:
		var key = [floor(box[0][0] / SQUARE), floor(box[0][1] / SQUARE), box[2]]
		if not groups.has(key):
			groups[key] = SurfaceTool.new()
		groups[key].append_from(cube, 0, placement(box))
	for key in groups:
		add_mesh(groups[key].commit(), key[2])


func add_lights(town):
	var sun = DirectionalLight.new()
	sun.transform = Transform().looking_at(vector(town.sun[0]), UP)
	sun.light_color = Color(town.sun[1])
	sun.light_energy = town.sun[2]
	sun.light_specular = 0
	sun.shadow_enabled = true
	sun.shadow_bias = 0.05
	sun.directional_shadow_mode = DirectionalLight.SHADOW_ORTHOGONAL
	view.add_child(sun)
	for light in town.lights:
		var lamp = OmniLight.new()
		lamp.translation = vector(light[0])
		lamp.light_color = Color(light[1])
		# With these, its falloff is near Relief's at the distances at which the town is lit.
		lamp.light_energy = light[2] * 1.75
		lamp.omni_attenuation = 1.65
		lamp.omni_range = light[3]
		lamp.light_specular = 0
		view.add_child(lamp)


func _initialize():
	var file = File.new()
	file.open("res://town.json", File.READ)
	var town = parse_json(file.get_as_text())
	view.size = Vector2(town.size[0], town.size[1])
	view.own_world = true
	view.hdr = false
	view.shadow_atlas_size = 256
	view.usage = Viewport.USAGE_3D_NO_EFFECTS
	view.render_target_v_flip = true
	view.render_target_update_mode = Viewport.UPDATE_ALWAYS
	root.add_child(view)
	# Showing it makes each swap wait until it is drawn.
	var shown = Sprite.new()
	shown.texture = view.get_texture()
	root.add_child(shown)

	# Godot fits the sun's map to the camera's depth range, so that is as tight as the town allows.
	camera.set_orthogonal(town.size[1] / town.pixelsPerUnit, 1, 47)
	camera.environment = Environment.new()
	camera.environment.background_mode = Environment.BG_COLOR
	camera.environment.ambient_light_color = Color(town.ambient)
	view.add_child(camera)
	camera.current = true
	add_lights(town)
	add_floor(town["floor"])
	if town.merges:
		add_merged(town.still)
	else:
		for box in town.still:
			add_mesh(cube, box[2]).transform = placement(box)

	peer.connect_to_host("127.0.0.1", int(town.port))
	while peer.get_status() == StreamPeerTCP.STATUS_CONNECTING:
		OS.delay_msec(1)
	peer.set_no_delay(true)


func _idle(_delta):
	var answer = ""
	while true:
		if owes_answer:
			peer.put_data((answer + "\n").to_utf8())
		var length = peer.get_data(8)
		if length[0] != OK:
			return true
		var message = parse_json(peer.get_utf8_string(int(length[1].get_string_from_ascii())))
		owes_answer = true
		answer = VisualServer.get_video_adapter_name()
		if message.has("picture"):
			view.get_texture().get_data().save_png("res://picture.png")
		elif message.has("center"):
			move(message)
			return false


func move(message):
	var center = vector(message.center)
	camera.transform = Transform(Basis(), center + TO_EYE * 26.5).looking_at(center, UP)
	for i in message.moving.size():
		if i == movers.size():
			movers.append(add_mesh(cube, message.moving[i][2]))
		movers[i].transform = placement(message.moving[i])
