using System;
using System.Collections.Generic;
using Lockstep.Native;

namespace Lockstep
{
    /// <summary>What a world is made from. The game may keep it.</summary>
    public sealed class StartInfo
    {
        internal unsafe StartInfo(lstep_start_info* raw)
        {
            Mode = (TurnMode)raw->mode;
            TurnUs = raw->turn_us;
            TurnDeadlineMs = raw->turn_deadline_ms;
            MatchId = raw->match_id;
            Seed = raw->seed;
            FirstId = raw->first_id;
            VoidFrom = Turn.Optional(raw->void_from);
            Settings = new ReadOnlySpan<byte>(raw->settings, (int)raw->settings_size).ToArray();
            Sides = new ReadOnlySpan<MapSide>(raw->sides, (int)raw->side_count).ToArray();
        }

        /// <summary>When a turn is sealed.</summary>
        public TurnMode Mode { get; }

        /// <summary>A turn's length in microseconds.</summary>
        public uint TurnUs { get; }

        /// <summary>Wait mode: the longest wait for a turn.</summary>
        public uint TurnDeadlineMs { get; }

        /// <summary>The match's ID.</summary>
        public ulong MatchId { get; }

        /// <summary>The seed for the world's random generator.</summary>
        public ulong Seed { get; }

        /// <summary>The first ID that will be issued. Lower ones are the map's.</summary>
        public ulong FirstId { get; }

        /// <summary>If this peer has run turns that were lost, the first of them.</summary>
        public ulong? VoidFrom { get; }

        /// <summary>What the host gave to <see cref="Session.SetSettings"/>.</summary>
        public ReadOnlyMemory<byte> Settings { get; }

        /// <summary>The map's sides, in ascending order.</summary>
        public IReadOnlyList<MapSide> Sides { get; }
    }
}
