<?xml version="1.0" encoding="UTF-8" ?>
<!-- Written by lib/bindings/generator/main.py. Do not edit. -->
<class name="LockstepReceipt" inherits="RefCounted">
	<brief_description>What [method LockstepSession.submit] returns.</brief_description>
	<description>What [method LockstepSession.submit] returns.</description>
	<members>
		<member name="ticket" type="int">The number that names the command on this peer.</member>
		<member name="first_id" type="int">The provisional ID of the first entity that it creates, or 0.</member>
	</members>
</class>
