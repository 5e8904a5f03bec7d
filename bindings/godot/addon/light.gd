@tool
@icon("icons/light.svg")
class_name SeewayLight
extends Node
## Makes its parent [Light3D] count for sight: eyes notice what it lights sooner.
##
## The kind, place, range, cone, energy and visibility are the parent's. The light fades linearly to its range, and whatever blocks sight
## casts a shadow, but for the character or small lamp that holds it. Lower [member SeewayWorld.ambient_light] for lights to matter.

const _Link := preload("internal/link.gd")

## While off, the parent lights nothing for eyes.
@export var enabled := true:
	set(value):
		enabled = value
		_link.touch()
## Multiplies the parent's [member Light3D.light_energy]. Awareness rises at its full rate in a light of 1.
@export_range(0.0, 4.0, 0.01, "or_greater") var intensity := 1.0

var _link := _Link.new(self)


func _notification(what: int) -> void:
	_link.notify(what)


func _get_configuration_warnings() -> PackedStringArray:
	var warnings := _link.warnings()
	if get_parent() is not Light3D:
		warnings.append("Its parent must be an OmniLight3D, a SpotLight3D or a DirectionalLight3D.")
	return warnings
