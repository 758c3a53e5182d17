<?xml version="1.0" encoding="UTF-8" ?>
<!-- Written by lib/bindings/generator/main.py. Do not edit. -->
<class name="LockstepSnapshot" inherits="RefCounted">
	<brief_description>A saved world, or a request for one.</brief_description>
	<description>A saved world, or a request for one.</description>
	<members>
		<member name="bytes" type="PackedByteArray">What some peer's game gave. It is empty in a request.</member>
		<member name="next_turn" type="int">The first turn that the world has not run.</member>
		<member name="void_from" type="int">The first turn that this peer ran and that no longer counts, or [constant Lockstep.TURN_NONE].</member>
	</members>
</class>
