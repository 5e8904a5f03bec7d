extends RefCounted
# Keeps the library's scene like the tree's. Each node of geometry belongs to the nearest target or
# occluder that is a child of it or of a node above it.

const _Bodies := preload("bodies.gd")
const _Dimension := preload("dimension.gd")
const _Geometry := preload("geometry.gd")
const _Link := preload("link.gd")
const _Native := preload("native.gd")
const _Occluder := preload("any_occluder.gd")
const _Part := preload("part.gd")
const _Patrol := preload("patrol.gd")
const _Source := preload("source.gd")
const _Store := preload("store.gd")
const _Target := preload("any_target.gd")

# An occluder's layers lie above a target's, where no eye reports them.
const OCCLUDER_SHIFT := 32
const ALL_LAYERS := 0xFFFFFFFF
# A bit that no eye has in its target_layers.
const NO_LAYER := 1 << OCCLUDER_SHIFT

# How many parts are checked for silent edits in a frame, and how many copies count as one more part.
const _CHECKS := 2
const _COPIES_IN_A_CHECK := 128.0
# A character crouches by its colliders, so each of those is checked within so many frames, if that takes no more checks than this.
const _BODY_FRAMES := 4.0
const _MAX_BODY_CHECKS := 16

enum { _OTHERS, _MESHES, _BODIES }

# Set when a target comes or goes.
var targets_changed := false

var _world_id: int
var _bodies: _Bodies
var _dimension: _Dimension
var _store: _Store
var _parts: Dictionary[int, _Part] = {}
# The sources of each anchor by their ids, and the anchor of each source.
var _claims: Dictionary[int, Dictionary] = {}
var _anchors: Dictionary[int, int] = {}
# The targets that are part of another.
var _limbs: Dictionary[int, bool] = {}
# The body of each character: a node whose geometry an eye or a light ignores.
var _characters: Dictionary[int, int] = {}
# Nodes to give an owner: with all that is below them, and alone.
var _roots: Dictionary[int, bool] = {}
var _arrivals: Dictionary[int, bool] = {}
# A MeshInstance3D signals most of its edits, so the rest need not queue behind thousands of those. Nor do targets' colliders behind a level's.
var _patrols: Array[_Patrol] = [_Patrol.new(), _Patrol.new(), _Patrol.new()]
var _credits := PackedFloat64Array([0.0, 0.0, 0.0])
# The id of the space whose geometry counts.
var _space := 0


func _init(native: _Native, dimension: _Dimension, bodies: _Bodies, world_id: int) -> void:
	_bodies = bodies
	_dimension = dimension
	_store = _Store.new(native, dimension)
	_world_id = world_id


# Takes the watchers off the nodes, but for those that are about to be freed with a world.
func close(dying_world: Node) -> void:
	for part: _Part in _parts.values():
		var watcher := part.watcher()
		if watcher and not (dying_world and dying_world.is_ancestor_of(watcher)):
			watcher.queue_free()
	_parts.clear()


func admit(source: _Source) -> void:
	var id := source.get_instance_id()
	var anchor_id := source._anchor().get_instance_id()
	if _anchors.get(id) != anchor_id:
		dismiss(id)
		_anchors[id] = anchor_id
		var sources: Dictionary = _claims.get_or_add(anchor_id, {})
		sources[id] = source
		targets_changed = targets_changed or source is _Target
	_roots[anchor_id] = true
	source._dials.join(_store.changed)
	var target := source as _Target
	if target:
		if target.get(&"part_of"):
			_limbs[id] = true
		_rescan_limbs()


func dismiss(id: int) -> void:
	if not _anchors.has(id):
		return
	var anchor_id := _anchors[id]
	_claims[anchor_id].erase(id)
	if _claims[anchor_id].is_empty():
		_claims.erase(anchor_id)
	_anchors.erase(id)
	_limbs.erase(id)
	_roots[anchor_id] = true
	_drop(id)
	_rescan_limbs()
	targets_changed = true


func notice(node: Node) -> void:
	if not _claims.is_empty() and _dimension.matters(node):
		_arrivals[node.get_instance_id()] = true


func set_space(space: int) -> void:
	if space != _space:
		_space = space
		for id: int in _claims:
			_roots[id] = true


func follow_copies(multimesh: MultiMesh) -> void:
	_store.copies_moved.emit(multimesh)


# The body of the target that has a node as its anchor, or zero.
func body_at(node: Node) -> int:
	var sources: Dictionary = _claims.get(node.get_instance_id(), {})
	for source: _Source in sources.values():
		if source is _Target:
			return _bodies.number_of((source as _Target)._whole())
	return 0


# A body of zero makes a node no character.
func set_character(node_id: int, body: int) -> void:
	if _characters.get(node_id, 0) == body:
		return
	_roots[node_id] = true
	_characters[node_id] = body
	if not body:
		_characters.erase(node_id)


# Returns whether the library has the whole scene.
func update() -> bool:
	_store.is_incomplete = false
	for id: int in _arrivals:
		_settle(id)
	_arrivals.clear()
	for id: int in _roots:
		var root := instance_from_id(id) as Node
		if _is_here(root):
			_scan(root, _sources_above(root))
	_roots.clear()
	_patrol()
	if not _store.changed.is_empty():
		_update_parts()
	return not _store.is_incomplete


func _rescan_limbs() -> void:
	for id: int in _limbs:
		_roots[_anchors[id]] = true


func _is_here(node: Node) -> bool:
	return node != null and node.is_inside_tree() and _Link.world_of(node) == _world_id


# Gives an owner to a node that has entered the tree.
func _settle(id: int) -> void:
	var node := instance_from_id(id) as Node
	if not _is_here(node):
		_drop(id)
		return
	var sources := _sources_above(node)
	if not sources.is_empty() and sources[0] is _Target:
		# The new node may change what else the target takes.
		_roots[_anchors[sources[0].get_instance_id()]] = true
	else:
		_assign(node, sources)


func _sources_above(node: Node) -> Array[_Source]:
	while not _claims.has(node.get_instance_id()):
		if node.get_instance_id() == _world_id:
			return []
		node = node.get_parent()
	return _sources_at(node)


# An enabled target blocks sight already, so it leaves nothing to the occluders beside it.
func _sources_at(anchor: Node) -> Array[_Source]:
	var sources: Array[_Source] = []
	for source: _Source in _claims[anchor.get_instance_id()].values():
		if source is _Target and (source as _Target).enabled:
			return [source]
		sources.append(source)
	return sources


func _scan(node: Node, sources: Array[_Source]) -> void:
	var id := node.get_instance_id()
	if id != _world_id and _Link.is_world(node):
		return
	if _claims.has(id):
		sources = _sources_at(node)
		for source: _Source in _claims[id].values():
			source._choose_geometry()
			var has_own := _dimension.has(node) and sources.has(source) and not source._own_pieces().is_empty()
			_keep(source.get_instance_id(), node, source if has_own else null)
	if _dimension.matters(node):
		_assign(node, sources)
	for child: Node in node.get_children():
		_scan(child, sources)
	for source: _Source in sources if _claims.has(id) else []:
		if source is _Occluder:
			(source as _Occluder)._rereads = false


func _assign(node: Node, sources: Array[_Source]) -> void:
	for source: _Source in sources:
		if source._takes(node):
			_keep(node.get_instance_id(), node, source)
			return
	_drop(node.get_instance_id())


func _keep(key: int, node: Node, source: _Source) -> void:
	var target := source as _Target
	var occluder := source as _Occluder
	var layers := 0
	if target and target.enabled and target._whole().get(&"enabled"):
		layers = target.layers & ALL_LAYERS
	elif occluder and occluder.enabled:
		layers = occluder.layers << OCCLUDER_SHIFT
	if not layers or _dimension.space_of(node) != _space or _Geometry.is_ignored(node):
		_drop(key)
		return
	if not _parts.has(key):
		_parts[key] = _Part.new(_store, key, node)
	var is_own := key != node.get_instance_id()
	var is_body := target and (_dimension.is_collider(node) or (is_own and node.get_children().any(_dimension.is_collider)))
	var rota := _BODIES if is_body else _MESHES if node is MeshInstance3D and not is_own else _OTHERS
	for i: int in _patrols.size():
		if i == rota:
			_patrols[i].add(key)
		else:
			_patrols[i].remove(key)
	var part := _parts[key]
	part.source_id = source.get_instance_id()
	part.layers = layers
	part.body = _bodies.number_of(target._whole()) if target else body_around(node)
	part.is_of_target = target != null
	part.ignores_visibility = source.get(&"ignore_visibility")
	part.turn_by(source._dials)
	if occluder and occluder._rereads:
		part.retire_shapes()
	part.spoil()


# An occluder on a character, such as a helmet, is part of its body, so that its eyes look through it.
func body_around(node: Node) -> int:
	while node and not _characters.is_empty() and node.get_instance_id() != _world_id:
		if _characters.has(node.get_instance_id()):
			return _characters[node.get_instance_id()]
		node = node.get_parent()
	return 0


func _drop(key: int) -> void:
	var part: _Part = _parts.get(key)
	if not part:
		return
	part.withdraw()
	part.turn_by(null)
	if part.watcher():
		part.watcher().free()
	_parts.erase(key)
	for patrol: _Patrol in _patrols:
		patrol.remove(key)


func _patrol() -> void:
	for i: int in _patrols.size():
		var checks := clampi(ceili(_patrols[i].size() / _BODY_FRAMES), 1, _MAX_BODY_CHECKS) if i == _BODIES else _CHECKS
		_credits[i] = minf(_credits[i] + checks, mini(checks, _patrols[i].size()))
		while _credits[i] > 0.0:
			var part := _parts[_patrols[i].next()]
			part.check()
			_credits[i] -= 1.0 + floorf(mini(part.copies + part.cells, _Geometry.MAX_CHECKED_COPIES) / _COPIES_IN_A_CHECK)


func _update_parts() -> void:
	var keys := _store.changed.keys()
	_store.changed.clear()
	var to_pose: Array[_Part] = []
	for key: int in keys:
		var part: _Part = _parts.get(key)
		if not part:
			continue
		var node := instance_from_id(part.node_id) as Node
		if part.stale and not (_is_here(node) and _anchors.has(part.source_id) and not _Geometry.is_ignored(node)):
			if part.is_of_target and _anchors.has(part.source_id):
				_roots[_anchors[part.source_id]] = true # It may now be seen by something else.
			_drop(key)
			continue
		part.update(node)
		if part.needs_pose:
			to_pose.append(part)
	_store.native.run(&"send_instances", [])
	if not to_pose.is_empty():
		_pose(to_pose)


# One bad pose fails the whole call, so each is then sent alone, and the error names its node.
func _pose(parts: Array[_Part]) -> void:
	for part: _Part in parts:
		part.add_pose()
	if _store.native.attempt(&"send_poses"):
		return
	for part: _Part in parts:
		part.add_pose()
		_store.native.run(&"send_poses", [], instance_from_id(part.node_id) as Node)
