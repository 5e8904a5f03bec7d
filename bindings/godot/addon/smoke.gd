@tool
@icon("icons/smoke.svg")
class_name SeewaySmoke
extends Node3D
## A ball of smoke or fog that dims sight and light.
##
## It draws nothing, so put it under your particles or [FogVolume]. It is gone while it is hidden.

const _Link := preload("internal/link.gd")

## While off, it dims nothing.
@export var enabled := true:
	set(value):
		enabled = value
		_link.touch()
## It grows with the largest part of the node's global scale.
@export_range(0.0, 20.0, 0.01, "or_greater", "suffix:m") var radius := 2.0:
	set(value):
		radius = value
		_link.redraw()
## [code]exp(-density * metres inside)[/code] of sight passes. At 1, three metres let a twentieth through.
@export_range(0.0, 10.0, 0.01, "or_greater") var density := 1.0:
	set(value):
		density = value
		_link.redraw()

var _link := _Link.new(self)


func _notification(what: int) -> void:
	_link.notify(what)


func _get_configuration_warnings() -> PackedStringArray:
	var warnings := _link.warnings()
	if radius <= 0.0 or density <= 0.0:
		warnings.append("With no radius or no density, it dims nothing.")
	return warnings


func _global_radius() -> float:
	var factors := global_basis.get_scale().abs()
	return radius * factors[factors.max_axis_index()]
