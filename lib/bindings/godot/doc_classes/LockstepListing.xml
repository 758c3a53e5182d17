<?xml version="1.0" encoding="UTF-8" ?>
<!-- Written by lib/bindings/generator/main.py. Do not edit. -->
<class name="LockstepListing" inherits="RefCounted">
	<brief_description>A match that a [LockstepBrowser] found.</brief_description>
	<description>A match that a [LockstepBrowser] found.</description>
	<members>
		<member name="peer_count" type="int">The number of its peers.</member>
		<member name="match_id" type="int">The number that names the match.</member>
		<member name="free_sides" type="int">The number of sides that can be claimed.</member>
		<member name="started" type="bool">Whether it has left the lobby.</member>
		<member name="needs_password" type="bool">Whether it has a password.</member>
		<member name="compatible" type="bool">Whether it speaks this library's protocol.</member>
		<member name="name" type="String">The name that its host chose. Do not show it as BBCode.</member>
		<member name="game" type="String">The game's name and version.</member>
		<member name="address" type="String">The address for [method LockstepSession.join].</member>
		<member name="needs_invite" type="bool">Whether a new player needs the invite code.</member>
	</members>
</class>
