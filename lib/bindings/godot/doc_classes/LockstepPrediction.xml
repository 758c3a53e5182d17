<?xml version="1.0" encoding="UTF-8" ?>
<!-- Written by lib/bindings/generator/main.py. Do not edit. -->
<class name="LockstepPrediction" inherits="Resource">
	<brief_description>The settings for [method LockstepSession.predict].</brief_description>
	<description>The settings for [method LockstepSession.predict]. A property that is 0 has its default.</description>
	<members>
		<member name="flags" type="int" enum="Lockstep.PredictFlags" is_bitfield="true">Any of the [enum Lockstep.PredictFlags].</member>
		<member name="window_ms" type="int">How far the predicted world may run ahead. The default is 400.</member>
		<member name="delay_turns" type="int">Holds this peer's input back, so that its rollbacks are shallower.</member>
		<member name="spare_worlds" type="int">The number of extra worlds, numbered from 2, that shorten rollbacks.</member>
		<member name="rewind_turns" type="int">The least number of turns between two rollbacks. The default is 1.</member>
	</members>
</class>
