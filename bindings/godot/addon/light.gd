@tool
@icon("icons/light.svg")
class_name SeewayLight
extends Node
## Makes its parent [Light3D] count for sight: eyes notice what it lights sooner.
##
## The kind, place, range, cone, energy, colour and visibility are the parent's, and the light fades as Godot draws it.
## Whatever casts shadows in the picture does so for eyes, but for the character or small lamp that holds the light.
## Lower [member SeewayWorld.ambient_light] for lights to matter.

const _Geometry := preload("internal/geometry.gd")
const _Link := preload("internal/link.gd")
const _Target := preload("target.gd")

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
	var light := get_parent() as Light3D
	if not light:
		warnings.append("Its parent must be an OmniLight3D, a SpotLight3D or a DirectionalLight3D.")
		return warnings
	if not light.shadow_enabled:
		warnings.append("The light has shadow_enabled off. The picture shows it through walls, but for guards it stops at them, so the two will disagree.")
	if _leaves_out_a_target(light.light_cull_mask):
		warnings.append("The light's light_cull_mask leaves out a target. The picture shows him dark, but for guards he is lit, so the two will disagree.")
	return warnings


# A target that is not in this scene is most likely on the first layer.
func _leaves_out_a_target(mask: int) -> bool:
	var world := instance_from_id(_Link.world_of(self)) as Node
	for node: Node in _Geometry.gather(world) if world else []:
		var target := node as _Target
		for part: Node in _Geometry.gather(target._anchor()) if target else []:
			var drawn := part as GeometryInstance3D
			if drawn and drawn.layers and not drawn.layers & mask:
				return true
	return not mask & 1
