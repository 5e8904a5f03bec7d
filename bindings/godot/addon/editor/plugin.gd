@tool
extends EditorPlugin
# Draws the gizmos. The nodes work without it.

const _Gizmos := preload("gizmos.gd")
const _Outlines := preload("../internal/outlines.gd")

var _gizmos: _Gizmos
var _selected := PackedInt64Array()


func _enter_tree() -> void:
	_gizmos = _Gizmos.new()
	add_node_3d_gizmo_plugin(_gizmos)
	set_force_draw_over_forwarding_enabled()
	get_tree().node_added.connect(_on_node_added)
	EditorInterface.get_selection().selection_changed.connect(_on_selection_changed)
	EditorInterface.get_inspector().property_edited.connect(update_overlays.unbind(1))


func _exit_tree() -> void:
	EditorInterface.get_inspector().property_edited.disconnect(update_overlays.unbind(1))
	EditorInterface.get_selection().selection_changed.disconnect(_on_selection_changed)
	get_tree().node_added.disconnect(_on_node_added)
	remove_node_3d_gizmo_plugin(_gizmos)
	_gizmos = null


# The 2D view has no gizmos, so the selected nodes and their children are drawn over it.
func _forward_canvas_force_draw_over_viewport(overlay: Control) -> void:
	for selected: Node in EditorInterface.get_selection().get_selected_nodes():
		var nodes: Array[Node] = selected.get_children()
		for node: Node in nodes + [selected]:
			var lines := _Outlines.flatten(_Gizmos.lines_of(node, node == selected)) if _Gizmos.is_flat(node) else PackedVector2Array()
			if not lines.is_empty():
				overlay.draw_multiline(EditorInterface.get_editor_viewport_2d().global_canvas_transform * lines, _Gizmos.color_of(node), 2.0)


# The editor asks for a node's gizmos once, which may be before it has a Seeway child.
func _on_node_added(node: Node) -> void:
	var parent := node.get_parent() as Node3D
	if parent and parent.is_node_ready() and node is not Node3D and _Gizmos.is_drawn(node):
		parent.clear_gizmos()
		parent.update_gizmos()


func _on_selection_changed() -> void:
	var before := _selected
	_selected = PackedInt64Array()
	for node: Node in EditorInterface.get_selection().get_selected_nodes():
		_selected.append(node.get_instance_id())
	for id: int in before + _selected:
		var node := instance_from_id(id) as Node
		var drawn := (node if not node or node is Node3D else node.get_parent()) as Node3D
		if drawn:
			drawn.update_gizmos()
	update_overlays()
