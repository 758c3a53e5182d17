extends Node2D
## Draws the sky, the hills and the grass, which never change.

const SIZE: Vector2 = Vector2(960, 600)

var _random: RandomNumberGenerator = RandomNumberGenerator.new()


func _draw() -> void:
	_random.seed = 7
	var top: Color = Color("070a1c")
	var bottom: Color = Color("1b3550")
	draw_polygon(
		[Vector2.ZERO, Vector2(SIZE.x, 0), SIZE, Vector2(0, SIZE.y)], [top, top, bottom, bottom]
	)
	for star: int in 110:
		var place: Vector2 = Vector2(_random.randf(), _random.randf() * 0.7) * SIZE
		draw_rect(Rect2(place, Vector2(1.5, 1.5)), Color(0.7, 0.8, 1, _random.randf() * 0.4))
	_draw_hill(410, 0.006, Color("13283f"))
	_draw_hill(470, 0.009, Color("0d1d30"))
	_draw_hill(530, 0.004, Color("081320"))
	for blade: int in 420:
		var root: Vector2 = Vector2(_random.randf() * SIZE.x, SIZE.y)
		var tip: Vector2 = root - Vector2(_random.randf_range(-9, 9), _random.randf_range(40, 95))
		draw_primitive([root - Vector2(3, 0), tip, root + Vector2(3, 0)], [Color("040a12")], [])


func _draw_hill(height: float, frequency: float, colour: Color) -> void:
	var outline: PackedVector2Array = []
	for x: int in range(0, 961, 8):
		var angle: float = x * frequency + height
		outline.append(Vector2(x, height + 26 * sin(angle) + 9 * sin(2.3 * angle)))
	draw_polyline(outline, colour, 1.5, true)
	draw_colored_polygon(outline + PackedVector2Array([SIZE, Vector2(0, SIZE.y)]), colour)
