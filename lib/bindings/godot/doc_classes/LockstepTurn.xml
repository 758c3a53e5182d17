<?xml version="1.0" encoding="UTF-8" ?>
<!-- Written by lib/bindings/generator/main.py. Do not edit. -->
<class name="LockstepTurn" inherits="RefCounted">
	<brief_description>One step of the simulation.</brief_description>
	<description>One step of the simulation.</description>
	<methods>
		<method name="get_input">
			<return type="PackedByteArray" />
			<param index="0" name="player" type="int" />
			<description>Returns what a side holds in this turn, padded with zeros to [constant Lockstep.INPUT_BYTES_MAX].</description>
		</method>
	</methods>
	<members>
		<member name="number" type="int">The turn's number, counted from 0.</member>
		<member name="flags" type="int" enum="Lockstep.TurnFlags" is_bitfield="true">Any of the [enum Lockstep.TurnFlags].</member>
		<member name="changes" type="LockstepSideChange[]">The sides that change in this turn. Apply these before the commands.</member>
		<member name="commands" type="LockstepCommand[]">The commands, in the order in which to run them.</member>
	</members>
</class>
