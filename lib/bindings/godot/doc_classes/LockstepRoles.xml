<?xml version="1.0" encoding="UTF-8" ?>
<!-- Written by lib/bindings/generator/main.py. Do not edit. -->
<class name="LockstepRoles" inherits="RefCounted">
	<brief_description>A change of the coordinator or the host.</brief_description>
	<description>A change of the coordinator or the host.</description>
	<members>
		<member name="coordinator" type="int">The peer that now coordinates.</member>
		<member name="host" type="int">The peer that is now the host.</member>
		<member name="previous_coordinator" type="int">The same as [member coordinator] if only the host changed.</member>
		<member name="match_id" type="int">The match's ID, which is new after [method LockstepSession.continue_alone].</member>
	</members>
</class>
