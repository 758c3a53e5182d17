<?xml version="1.0" encoding="UTF-8" ?>
<!-- Written by lib/bindings/generator/main.py. Do not edit. -->
<class name="LockstepSide" inherits="Resource">
	<brief_description>A side of the map, for [method LockstepSession.set_sides].</brief_description>
	<description>A side of the map, for [method LockstepSession.set_sides].</description>
	<methods>
		<method name="create" qualifiers="static">
			<return type="LockstepSide" />
			<param index="0" name="player" type="int" />
			<param index="1" name="flags" type="int" enum="Lockstep.SideFlags" is_bitfield="true" />
			<description>Returns a new side.</description>
		</method>
	</methods>
	<members>
		<member name="player" type="int">The side's number, from 128 to 511.</member>
		<member name="flags" type="int" enum="Lockstep.SideFlags" is_bitfield="true">Any of the [enum Lockstep.SideFlags].</member>
	</members>
</class>
