@tool
extends RefCounted
# Reads a Sprite3D or an AnimatedSprite3D as a piece: the rectangle of it that is not clear.

const _Finish := preload("finish.gd")
const _Piece := preload("piece.gd")


static func pieces_of(sprite: SpriteBase3D) -> Array[_Piece]:
	var rect := _outline_of(sprite)
	if not rect.has_area():
		return []
	var piece := _Piece.new()
	if sprite.billboard != BaseMaterial3D.BILLBOARD_DISABLED:
		# It turns to whoever looks, so it is as wide from every side.
		piece.capsule = Vector2(0.5, 4.0)
		piece.places = [Transform3D(Basis.from_scale(Vector3(rect.size.x, rect.size.y / 4.0, rect.size.x)), Vector3(0.0, rect.position.y, 0.0))]
		return [piece]
	var turn := Basis(Vector3.UP, PI / 2.0) if sprite.axis == Vector3.AXIS_X else Basis(Vector3.RIGHT, -PI / 2.0) if sprite.axis == Vector3.AXIS_Y else Basis.IDENTITY
	piece.places = [Transform3D(turn) * Transform3D(Basis.from_scale(Vector3(rect.size.x, rect.size.y, 1.0)), Vector3(rect.position.x, rect.position.y, 0.0))]
	return [piece]


# It leaves out the frame, since reading a texture back for each would stall the game.
static func fingerprint(sprite: SpriteBase3D) -> int:
	return hash([sprite.get(&"texture"), sprite.get(&"sprite_frames"), sprite.get_item_rect(), sprite.pixel_size, sprite.billboard, sprite.axis, sprite.cast_shadow])


# In metres, with y up.
static func _outline_of(sprite: SpriteBase3D) -> Rect2:
	var texture := _texture_of(sprite)
	if not texture:
		return Rect2()
	var whole := sprite.get_item_rect()
	var used := _used_share(texture, _region_of(sprite, texture))
	if sprite.flip_h:
		used.position.x = 1.0 - used.end.x
	if not sprite.flip_v:
		used.position.y = 1.0 - used.end.y
	return Rect2((whole.position + used.position * whole.size) * sprite.pixel_size, used.size * whole.size * sprite.pixel_size)


static func _texture_of(sprite: SpriteBase3D) -> Texture2D:
	var animated := sprite as AnimatedSprite3D
	if not animated:
		return sprite.get(&"texture")
	var frames := animated.sprite_frames
	var has_frame := frames and frames.has_animation(animated.animation) and animated.frame < frames.get_frame_count(animated.animation)
	return frames.get_frame_texture(animated.animation, animated.frame) if has_frame else null


# The frame that it shows, in shares of the texture.
static func _region_of(sprite: SpriteBase3D, texture: Texture2D) -> Rect2:
	var sheet := sprite as Sprite3D
	if not sheet:
		return Rect2(0, 0, 1, 1)
	var all := Rect2(sheet.region_rect.position / texture.get_size(), sheet.region_rect.size / texture.get_size()) if sheet.region_enabled else Rect2(0, 0, 1, 1)
	var size := all.size / Vector2(sheet.hframes, sheet.vframes)
	return Rect2(all.position + size * Vector2(sheet.frame_coords), size)


# The part of a region that is not clear, in shares of that region.
static func _used_share(texture: Texture2D, region: Rect2) -> Rect2:
	var image := _Finish.holes_of(texture)
	var texels := Rect2i(Rect2(region.position * Vector2(image.get_size()), region.size * Vector2(image.get_size()))) if image else Rect2i()
	var used := image.get_region(texels).get_used_rect() if texels.has_area() else Rect2i()
	if not used.has_area():
		return Rect2(0, 0, 1, 1)
	return Rect2(Vector2(used.position) / Vector2(texels.size), Vector2(used.size) / Vector2(texels.size))
