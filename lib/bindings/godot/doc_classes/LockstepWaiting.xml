<?xml version="1.0" encoding="UTF-8" ?>
<!-- Written by lib/bindings/generator/main.py. Do not edit. -->
<class name="LockstepWaiting" inherits="RefCounted">
	<brief_description>Who holds up a turn.</brief_description>
	<description>Who holds up a turn.</description>
	<members>
		<member name="deadline_ms" type="int">The time that is left, or [constant Lockstep.FOREVER].</member>
		<member name="turn" type="int">The turn's number.</member>
		<member name="players" type="PackedInt32Array">The sides that have not ended it, or whose peers are loading.</member>
		<member name="loading" type="bool">Whether the wait is for [method LockstepSession.loaded].</member>
	</members>
</class>
