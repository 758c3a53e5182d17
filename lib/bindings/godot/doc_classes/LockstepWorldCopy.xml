<?xml version="1.0" encoding="UTF-8" ?>
<!-- Written by lib/bindings/generator/main.py. Do not edit. -->
<class name="LockstepWorldCopy" inherits="RefCounted">
	<brief_description>A request to copy a world.</brief_description>
	<description>A request to copy a world.</description>
	<members>
		<member name="from" type="int">The number of the world to copy.</member>
		<member name="to" type="int">The number of the world to replace. It is never the verified one.</member>
	</members>
</class>
