<?xml version="1.0" encoding="UTF-8" ?>
<!-- Written by lib/bindings/generator/main.py. Do not edit. -->
<class name="LockstepRange" inherits="RefCounted">
	<brief_description>A run of IDs in a [LockstepRemap].</brief_description>
	<description>A run of IDs in a [LockstepRemap].</description>
	<methods>
		<method name="create" qualifiers="static">
			<return type="LockstepRange" />
			<param index="0" name="from" type="int" />
			<param index="1" name="to" type="int" />
			<param index="2" name="count" type="int" />
			<description>Returns a new range.</description>
		</method>
	</methods>
	<members>
		<member name="from" type="int">The first ID to replace.</member>
		<member name="to" type="int">What that ID becomes, with the others following it. If it is 0, they all become 0.</member>
		<member name="count" type="int">The number of IDs.</member>
	</members>
</class>
