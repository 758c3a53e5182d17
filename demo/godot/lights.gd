extends Node2D
## Draws the world. Nothing here may change it, so floats and the clock are fine.

const World = preload("world.gd")
const Network = preload("network.gd")
const COLOURS: Array[Color] = [
	Color("ffc247"), Color("4fd8ff"), Color("ff6fae"),
	Color("7dff8a"), Color("b48cff"), Color("ff7a50"),
]
const SPARK_COLOUR: Color = Color("dff7c8")
const FADE_S: float = 0.5

## A ring or a speck of a trail, which fades away.
class Fading:
	var place: Vector2
	var colour: Color
	var ring_radius: float
	var age_s: float

var _network: Network
var _fading: Array[Fading] = []
var _halo: GradientTexture2D = GradientTexture2D.new()
var _time_s: float = 0


static func colour_of(side: int) -> Color:
	return COLOURS[World.SIDES.find(side)]


func watch(network: Network) -> void:
	_network = network
	_network.effect.connect(_on_effect)
	_halo.fill = GradientTexture2D.FILL_RADIAL
	_halo.fill_from = Vector2(0.5, 0.5)
	_halo.fill_to = Vector2(1, 0.5)
	_halo.gradient = Gradient.new()
	_halo.gradient.colors = [Color(1, 1, 1, 0.9), Color(1, 1, 1, 0)]
	_halo.gradient.add_point(0.18, Color(1, 1, 1, 0.4))
	_halo.gradient.add_point(0.5, Color(1, 1, 1, 0.1))


func _process(delta: float) -> void:
	_time_s += delta
	for each: Fading in _fading:
		each.age_s += delta
	_fading = _fading.filter(func(each: Fading) -> bool: return each.age_s < FADE_S)
	for firefly: World.Thing in _network.shown_world().all(World.Kind.FIREFLY):
		_fade(_place_of(firefly), colour_of(firefly.side), 0)
	queue_redraw()


func _draw() -> void:
	for each: Fading in _fading:
		var left: float = 1 - each.age_s / FADE_S
		if each.ring_radius:
			var radius: float = each.ring_radius * (1 - left * left)
			draw_circle(each.place, radius, Color(each.colour, left), false, 2, true)
		else:
			_glow(each.place, 6 + 14 * left, Color(each.colour, 0.5 * left))
	for thing: World.Thing in _network.shown_world().things:
		match thing.kind:
			World.Kind.FIREFLY:
				_draw_firefly(_place_of(thing), colour_of(thing.side), thing.velocity)
			World.Kind.LANTERN:
				_draw_lantern(_place_of(thing), colour_of(thing.side))
			World.Kind.SPARK:
				_glow(_place_of(thing), 17 + 4 * sin(5 * _time_s + thing.velocity.x), SPARK_COLOUR)
				_glow(_place_of(thing), 7, Color.WHITE)


func _draw_firefly(place: Vector2, colour: Color, velocity: Vector2) -> void:
	_glow(place, 72, colour)
	var heading: float = velocity.angle() if velocity else -PI / 2
	for wing: int in [-1, 1]:
		var spread: float = 2.1 + 0.3 * sin(30 * _time_s)
		draw_set_transform(place, heading + wing * spread, Vector2(1, 0.42))
		draw_circle(Vector2(13, 0), 11, Color(colour.lightened(0.5), 0.45), true, -1, true)
	draw_set_transform(place, heading, Vector2(1, 0.65))
	draw_circle(Vector2.ZERO, 9, colour.lightened(0.4), true, -1, true)
	draw_set_transform(Vector2.ZERO)


func _draw_lantern(place: Vector2, colour: Color) -> void:
	var reach: float = float(World.LANTERN_REACH) / World.PIXEL
	_glow(place, reach * (1.2 + 0.1 * sin(3 * _time_s + place.x)), Color(colour, 0.7))
	draw_circle(place, reach, Color(colour, 0.22), false, 1, true)
	draw_rect(Rect2(place - Vector2(7, 9), Vector2(14, 18)), Color(colour, 0.75))
	for y: int in [-13, 10]:
		draw_rect(Rect2(place + Vector2(-5, y), Vector2(10, 3)), Color(colour, 0.5))
	draw_arc(place - Vector2(0, 13), 4, PI, TAU, 8, Color(colour, 0.6), 1, true)


func _glow(place: Vector2, radius: float, colour: Color) -> void:
	draw_texture_rect(_halo, Rect2(place, Vector2.ZERO).grow(radius), false, colour)


# Turns are slower than frames, so a thing is drawn on its way from the last turn to this one.
func _place_of(thing: World.Thing) -> Vector2:
	var fraction: float = _network.get_turn_fraction() if _network.is_open() else 1.0
	return (Vector2(thing.position) + Vector2(thing.velocity) * (fraction - 1)) / World.PIXEL


func _on_effect(thing: World.Thing, side: int) -> void:
	var reach: int = World.BURST_REACH if thing.kind == World.Kind.LANTERN else World.FIREFLY_REACH
	_fade(Vector2(thing.position) / World.PIXEL, colour_of(side), float(reach) / World.PIXEL)


func _fade(place: Vector2, colour: Color, ring_radius: float) -> void:
	var each: Fading = Fading.new()
	each.place = place
	each.colour = colour
	each.ring_radius = ring_radius
	_fading.append(each)
