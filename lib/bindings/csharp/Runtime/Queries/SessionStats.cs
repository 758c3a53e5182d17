using Lockstep.Native;
using static Lockstep.Native.Api;

namespace Lockstep
{
    /// <summary>
    /// Why an authentic packet was not acted on. Some are usual around a change of coordinator.
    /// </summary>
    public enum DropReason
    {
        /// <summary>It was not dropped.</summary>
        None = LSTEP_DROP_NONE,

        /// <summary>It could not be decoded.</summary>
        Malformed = LSTEP_DROP_MALFORMED,

        /// <summary>This end had closed the link.</summary>
        LinkClosed = LSTEP_DROP_LINK_CLOSED,

        /// <summary>It was for another match or peer.</summary>
        OtherMatch = LSTEP_DROP_OTHER_MATCH,

        /// <summary>Its sender is not the member that it claims to be.</summary>
        NotMember = LSTEP_DROP_NOT_MEMBER,

        /// <summary>Its sender's role does not allow it.</summary>
        NotAllowed = LSTEP_DROP_NOT_ALLOWED,

        /// <summary>It is about a coordinator that is known or replaced.</summary>
        OldEpoch = LSTEP_DROP_OLD_EPOCH,

        /// <summary>It belongs to a stream or a transfer that has ended.</summary>
        OldStream = LSTEP_DROP_OLD_STREAM,

        /// <summary>It answers nothing that this peer is asking.</summary>
        Unexpected = LSTEP_DROP_UNEXPECTED,
    }

    /// <summary>The health of the link and of prediction.</summary>
    public readonly struct SessionStats
    {
        private readonly lstep_stats raw;

        internal SessionStats(lstep_stats raw) => this.raw = raw;

        /// <summary>The round trip to the coordinator, and on it to the furthest voter.</summary>
        public uint RoundTripUs => raw.round_trip_us;

        /// <summary>The datagrams lost on that link, in parts per million.</summary>
        public uint LossPpm => raw.loss_ppm;

        /// <summary>The turns that have arrived and have not been polled.</summary>
        public uint TurnsReady => raw.turns_ready;

        /// <summary>The smoothed time from sending a command to running it.</summary>
        public uint LeadUs => raw.lead_us;

        /// <summary>The jitter buffer's present delay.</summary>
        public uint BufferUs => raw.buffer_us;

        /// <summary>The bytes sent, with the IP and UDP headers.</summary>
        public ulong BytesSent => raw.bytes_sent;

        /// <summary>The datagrams sent.</summary>
        public ulong PacketsSent => raw.packets_sent;

        /// <summary>The bytes received, with the IP and UDP headers.</summary>
        public ulong BytesReceived => raw.bytes_received;

        /// <summary>The datagrams received.</summary>
        public ulong PacketsReceived => raw.packets_received;

        /// <summary>The datagrams that were malformed, forged or repeated.</summary>
        public ulong PacketsRejected => raw.packets_rejected;

        /// <summary>How far the predicted world is ahead of the verified one.</summary>
        public uint TurnsAhead => raw.turns_ahead;

        /// <summary>The delay of this peer's predicted input.</summary>
        public uint DelayTurns => raw.delay_turns;

        /// <summary>How often the predicted world has been rewound.</summary>
        public ulong Rewinds => raw.rewinds;

        /// <summary>How many turns it has run again.</summary>
        public ulong TurnsRerun => raw.turns_rerun;

        /// <summary>This peer's changes of input that missed their turn.</summary>
        public ulong LateInputs => raw.late_inputs;

        /// <summary>The authentic packets that were dropped for one reason.</summary>
        public unsafe ulong PacketsDropped(DropReason reason)
        {
            lstep_stats copy = raw;
            int index = Arguments.Index((int)reason, LSTEP_DROP_REASONS_MAX, nameof(reason));
            return copy.packets_dropped[index];
        }
    }
}
