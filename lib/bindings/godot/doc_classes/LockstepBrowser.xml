<?xml version="1.0" encoding="UTF-8" ?>
<!-- Written by lib/bindings/generator/main.py. Do not edit. -->
<class name="LockstepBrowser" inherits="RefCounted">
	<brief_description>Finds the matches on the local network that were hosted with [constant Lockstep.ANNOUNCE].</brief_description>
	<description>Finds the matches on the local network that were hosted with [constant Lockstep.ANNOUNCE].</description>
	<methods>
		<method name="open">
			<return type="int" enum="Lockstep.Result" />
			<param index="0" name="game" type="String" />
			<param index="1" name="address" type="String" />
			<description>Starts looking. It lists only [param game], and asks only the IP address [param address], if those are given. It does not open in the editor.</description>
		</method>
		<method name="poll">
			<return type="LockstepListing[]" />
			<description>Returns the matches that are known. Call it in every frame.</description>
		</method>
		<method name="close">
			<return type="void" />
			<description>Stops looking, as freeing the browser does.</description>
		</method>
		<method name="is_open">
			<return type="bool" />
			<description>Returns [code]true[/code] between [method open] and [method close].</description>
		</method>
	</methods>
</class>
