<?xml version="1.0" encoding="UTF-8" ?>
<!-- Written by lib/bindings/generator/main.py. Do not edit. -->
<class name="LockstepMissed" inherits="RefCounted">
	<brief_description>Messages that were lost.</brief_description>
	<description>Messages that were lost.</description>
	<members>
		<member name="from" type="int">The peer that sent them.</member>
		<member name="count" type="int">How many there were.</member>
	</members>
</class>
