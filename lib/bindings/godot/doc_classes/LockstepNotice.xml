<?xml version="1.0" encoding="UTF-8" ?>
<!-- Written by lib/bindings/generator/main.py. Do not edit. -->
<class name="LockstepNotice" inherits="RefCounted">
	<brief_description>A result, with a sentence about it.</brief_description>
	<description>A result, with a sentence about it.</description>
	<members>
		<member name="result" type="int" enum="Lockstep.Result">[constant Lockstep.OK], or what went wrong.</member>
		<member name="text" type="String">One line that can be shown to the player.</member>
	</members>
</class>
