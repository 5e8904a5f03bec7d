// Darkens what a SeewayFog2D's texture does not show. Red is what is seen now, and green what has been explored.
shader_type canvas_item;

void fragment() {
	// No eye sees into a wall, so each pixel takes the best of the cells round it, and the faces of walls show.
	vec2 known = vec2(0.0);
	for (int x = -1; x <= 1; x++) {
		for (int y = -1; y <= 1; y++) {
			known = max(known, texture(TEXTURE, UV + 1.5 * vec2(ivec2(x, y)) * TEXTURE_PIXEL_SIZE).rg);
		}
	}
	COLOR = vec4(0.02, 0.02, 0.04, mix(mix(1.0, 0.62, known.g), 0.0, known.r));
}
