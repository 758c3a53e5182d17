using Lockstep.Native;

namespace Lockstep
{
    /// <summary>
    /// Bounds on a match. A property that is left at 0 has the default that it names.
    /// </summary>
    public sealed class Limits
    {
        /// <summary>Peers in the match: 512. Set a higher one on every peer.</summary>
        public uint PeersMax { get; set; }

        /// <summary>A command's payload: 16 KiB.</summary>
        public uint CommandBytesMax { get; set; }

        /// <summary>A command's references: 4,096.</summary>
        public uint CommandRefsMax { get; set; }

        /// <summary>The entities that a command creates: 65,536.</summary>
        public uint CommandCreatesMax { get; set; }

        /// <summary>One peer's commands in one turn: 16,384.</summary>
        public uint TurnCommandsMax { get; set; }

        /// <summary>
        /// One peer's bytes in one turn: 256 KiB in wait mode. In clock mode it follows the
        /// network.
        /// </summary>
        public uint TurnBytesMax { get; set; }

        /// <summary>One peer's commands that have not run: 65,536.</summary>
        public uint PendingCommandsMax { get; set; }

        /// <summary>The payloads and references of those: 4 MiB.</summary>
        public uint PendingBytesMax { get; set; }

        /// <summary>A message: 4 KiB.</summary>
        public uint MessageBytesMax { get; set; }

        /// <summary>The match's settings: 64 KiB.</summary>
        public uint SettingsBytesMax { get; set; }

        /// <summary>A snapshot before compression: 256 MiB.</summary>
        public uint SnapshotBytesMax { get; set; }

        /// <summary>Strangers that are being greeted at once: 64.</summary>
        public uint HandshakesMax { get; set; }

        /// <summary>Those of them from one address: 16.</summary>
        public uint HandshakesPerAddressMax { get; set; }

        /// <summary>All of the match's content: 256 MiB.</summary>
        public uint ContentBytesMax { get; set; }

        /// <summary>
        /// How far ahead of a slow game a snapshot must be for it to skip there: 300.
        /// </summary>
        public uint LagTurnsMax { get; set; }

        internal unsafe lstep_limits Raw => new lstep_limits
        {
            size = (uint)sizeof(lstep_limits),
            peers_max = PeersMax,
            command_bytes_max = CommandBytesMax,
            command_refs_max = CommandRefsMax,
            command_creates_max = CommandCreatesMax,
            turn_commands_max = TurnCommandsMax,
            turn_bytes_max = TurnBytesMax,
            pending_commands_max = PendingCommandsMax,
            pending_bytes_max = PendingBytesMax,
            message_bytes_max = MessageBytesMax,
            settings_bytes_max = SettingsBytesMax,
            snapshot_bytes_max = SnapshotBytesMax,
            handshakes_max = HandshakesMax,
            handshakes_per_address_max = HandshakesPerAddressMax,
            content_bytes_max = ContentBytesMax,
            lag_turns_max = LagTurnsMax,
        };
    }
}
