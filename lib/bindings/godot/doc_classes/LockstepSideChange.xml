<?xml version="1.0" encoding="UTF-8" ?>
<!-- Written by lib/bindings/generator/main.py. Do not edit. -->
<class name="LockstepSideChange" inherits="RefCounted">
	<brief_description>What a side is from a turn on.</brief_description>
	<description>What a side is from a turn on.</description>
	<members>
		<member name="player" type="int">The side's number.</member>
		<member name="flags" type="int" enum="Lockstep.SideFlags" is_bitfield="true">The side's flags.</member>
		<member name="state" type="int" enum="Lockstep.SideState">The side's new state.</member>
		<member name="reason" type="int" enum="Lockstep.SideReason">Why it changed.</member>
		<member name="peer" type="int">The side's peer, or 0 if it is open or automatic.</member>
	</members>
</class>
