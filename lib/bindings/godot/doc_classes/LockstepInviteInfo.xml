<?xml version="1.0" encoding="UTF-8" ?>
<!-- Written by lib/bindings/generator/main.py. Do not edit. -->
<class name="LockstepInviteInfo" inherits="RefCounted">
	<brief_description>A match's invite code.</brief_description>
	<description>A match's invite code.</description>
	<members>
		<member name="listed" type="bool">Whether the service lists this peer. A host should show the code once it does.</member>
		<member name="code" type="String">The code, for [method LockstepSession.join].</member>
	</members>
</class>
