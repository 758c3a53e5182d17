extends "case.gd"
## Compares what Godot knows of the classes with their reference.

const LINK: String = "\\[(?:(method|signal|member|constant|enum) ([\\w.]+)|(Lockstep\\w*))\\]"


func our_classes() -> Array:
	return Array(ClassDB.get_class_list()).filter(
		func(each: String) -> bool: return each.begins_with("Lockstep"))


func page_of(type: String) -> String:
	return OS.get_environment("LOCKSTEP_REFERENCE").path_join(type + ".xml")


## The entries that have text, each as "method open".
func documented(type: String) -> Array[String]:
	var found: Array[String] = []
	var entry: String = ""
	var parser: XMLParser = XMLParser.new()
	same(parser.open(page_of(type)), OK)
	while parser.read() == OK:
		if parser.get_node_type() == XMLParser.NODE_ELEMENT:
			if parser.get_node_name() in ["class", "method", "signal", "member", "constant"]:
				entry = parser.get_node_name() + " " + parser.get_named_attribute_value("name")
		elif parser.get_node_type() == XMLParser.NODE_TEXT and "." in parser.get_node_data():
			if entry not in found:
				found.append(entry)
	found.sort()
	return found


func registered(type: String) -> Array[String]:
	var found: Array[String] = ["class " + type]
	var hidden: Array[String] = ["_auto_poll"]
	for property: Dictionary in ClassDB.class_get_property_list(type, true):
		found.append("member %s" % property.name)
		hidden.append_array(["get_%s" % property.name, "set_%s" % property.name])
	for method: Dictionary in ClassDB.class_get_method_list(type, true):
		if method.name not in hidden:
			found.append("method %s" % method.name)
	for each: Dictionary in ClassDB.class_get_signal_list(type, true):
		found.append("signal %s" % each.name)
	for constant: String in ClassDB.class_get_integer_constant_list(type, true):
		found.append("constant " + constant)
	found.sort()
	return found


func test_everything_is_documented() -> void:
	check(our_classes().size() > 30)
	for type: String in our_classes():
		same(documented(type), registered(type))


func test_every_link_leads_somewhere() -> void:
	var count: int = 0
	for type: String in our_classes():
		var page: String = FileAccess.get_file_as_string(page_of(type))
		for link: RegExMatch in RegEx.create_from_string(LINK).search_all(page):
			var kind: String = link.get_string(1)
			var path: PackedStringArray = ("%s.%s" % [type, link.get_string(2)]).split(".")
			var exists: bool = ClassDB.class_exists(link.get_string(3))
			if kind == "enum":
				exists = ClassDB.class_has_enum(path[-2], path[-1])
			elif kind:
				exists = "%s %s" % [kind, path[-1]] in registered(path[-2])
			if not exists:
				push_error("%s has the broken link %s" % [type, link.get_string()])
			count += 1
	check(count > 100)


func test_no_method_hides_one_of_its_parent() -> void:
	for type: String in our_classes():
		for method: Dictionary in ClassDB.class_get_method_list(type, true):
			var called: String = method.name
			if ClassDB.class_has_method(ClassDB.get_parent_class(type), called):
				push_error("%s.%s hides its parent's" % [type, called])
