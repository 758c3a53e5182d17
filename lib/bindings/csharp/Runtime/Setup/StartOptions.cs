using Lockstep.Native;
using static Lockstep.Native.Api;

namespace Lockstep
{
    /// <summary>When a turn is sealed.</summary>
    public enum TurnMode
    {
        /// <summary>When every side has ended it.</summary>
        Wait = LSTEP_MODE_WAIT,

        /// <summary>At a fixed rate, with whatever has arrived.</summary>
        Clock = LSTEP_MODE_CLOCK,
    }

    /// <summary>How to start a match. A property that is left at 0 has its default.</summary>
    public sealed class StartOptions
    {
        /// <summary>When a turn is sealed.</summary>
        public TurnMode Mode { get; set; }

        /// <summary>
        /// A turn's length in microseconds, and in wait mode its least length. The default is
        /// 50,000 in clock mode.
        /// </summary>
        public uint TurnUs { get; set; }

        /// <summary>Wait mode: the longest wait for a turn. The default is no limit.</summary>
        public uint TurnDeadlineMs { get; set; }

        /// <summary>The first ID to issue. Lower ones are the map's.</summary>
        public ulong FirstId { get; set; }

        /// <summary>The seed that every peer gets. The default is a random one.</summary>
        public ulong Seed { get; set; }

        /// <summary>A peer that takes longer to load is dropped. The default is 300,000.</summary>
        public uint LoadDeadlineMs { get; set; }

        /// <summary>
        /// With more predicting players than this, they send each other no input directly. The
        /// default is 16.
        /// </summary>
        public uint HintPeersMax { get; set; }

        internal unsafe lstep_start_options Raw => new lstep_start_options
        {
            size = (uint)sizeof(lstep_start_options),
            mode = (int)Mode,
            turn_us = TurnUs,
            turn_deadline_ms = TurnDeadlineMs,
            first_id = FirstId,
            seed = Seed,
            load_deadline_ms = LoadDeadlineMs,
            hint_peers_max = HintPeersMax,
        };
    }
}
