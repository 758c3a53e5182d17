<?xml version="1.0" encoding="UTF-8" ?>
<!-- Written by lib/bindings/generator/main.py. Do not edit. -->
<class name="LockstepPathInfo" inherits="RefCounted">
	<brief_description>The link to another peer.</brief_description>
	<description>The link to another peer.</description>
	<members>
		<member name="kind" type="int" enum="Lockstep.PathKind">Which way the link goes.</member>
		<member name="address" type="String">The other end's address, as it is seen from here.</member>
	</members>
</class>
