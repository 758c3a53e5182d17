<?xml version="1.0" encoding="UTF-8" ?>
<!-- Written by lib/bindings/generator/main.py. Do not edit. -->
<class name="LockstepLimits" inherits="Resource">
	<brief_description>The limits of a match, for [member LockstepConfig.limits].</brief_description>
	<description>The limits of a match, for [member LockstepConfig.limits]. The host's hold for everyone. A limit of 0 has its default.</description>
	<members>
		<member name="peers_max" type="int">The most peers. The default is 512.</member>
		<member name="command_bytes_max" type="int">The largest payload of a command. The default is 16 KiB.</member>
		<member name="command_refs_max" type="int">The most references in a command. The default is 4,096.</member>
		<member name="command_creates_max" type="int">The most entities that a command creates. The default is 65,536.</member>
		<member name="turn_commands_max" type="int">The most commands of one peer in a turn. The default is 16,384.</member>
		<member name="turn_bytes_max" type="int">The most bytes of one peer in a turn. The default depends on the mode.</member>
		<member name="pending_commands_max" type="int">The most commands of one peer that have not run. The default is 65,536.</member>
		<member name="pending_bytes_max" type="int">The most bytes in those commands. The default is 4 MiB.</member>
		<member name="message_bytes_max" type="int">The largest message. The default is 4 KiB.</member>
		<member name="settings_bytes_max" type="int">The largest settings. The default is 64 KiB.</member>
		<member name="snapshot_bytes_max" type="int">The largest snapshot. The default is 256 MiB.</member>
		<member name="handshakes_max" type="int">The most strangers that are greeted at once. The default is 64.</member>
		<member name="handshakes_per_address_max" type="int">The most of those from one address. The default is 16.</member>
		<member name="content_bytes_max" type="int">The most bytes of content in all. The default is 256 MiB.</member>
		<member name="lag_turns_max" type="int">A game that lags by this many turns skips to a snapshot. The default is 300.</member>
	</members>
</class>
