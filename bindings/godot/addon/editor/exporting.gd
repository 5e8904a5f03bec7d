@tool
extends EditorPlugin
# The extension starts it, whether or not the addon's plugin is ticked.

const _Exporter := preload("exporter.gd")

var _exporter: _Exporter


func _enter_tree() -> void:
	_exporter = _Exporter.new()
	add_export_plugin(_exporter)


func _exit_tree() -> void:
	remove_export_plugin(_exporter)
	_exporter = null
