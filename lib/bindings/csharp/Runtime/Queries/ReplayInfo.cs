using Lockstep.Native;
using static Lockstep.Native.Api;

namespace Lockstep
{
    /// <summary>What wrote a file.</summary>
    public enum FileKind
    {
        /// <summary>Version 1.0.0 did. It counts as a recording.</summary>
        Unmarked = LSTEP_FILE_UNMARKED,

        /// <summary><see cref="Session.Record"/> did.</summary>
        Recording = LSTEP_FILE_RECORDING,

        /// <summary><see cref="Session.Save"/> has written to it.</summary>
        Save = LSTEP_FILE_SAVE,
    }

    /// <summary>What a replay or a save holds.</summary>
    public sealed class ReplayInfo
    {
        private readonly lstep_file_info raw;

        internal unsafe ReplayInfo(lstep_file_info raw)
        {
            this.raw = raw;
            Game = Utf8.Decode(raw.game);
        }

        /// <summary>The game's name and version.</summary>
        public string Game { get; }

        /// <summary>What wrote it.</summary>
        public FileKind Kind => (FileKind)raw.kind;

        /// <summary>The version of its format.</summary>
        public uint Format => raw.format;

        /// <summary>The match's ID.</summary>
        public ulong MatchId => raw.match_id;

        /// <summary>Its first turn.</summary>
        public ulong FirstTurn => raw.first_turn;

        /// <summary>One past its last turn.</summary>
        public ulong EndTurn => raw.end_turn;

        /// <summary>How many commands it holds.</summary>
        public ulong CommandCount => raw.command_count;

        /// <summary>
        /// The bytes that are missing or unfinished at its end, or 0 if it is whole.
        /// </summary>
        public ulong CutBytes => raw.cut_bytes;

        /// <summary>How many snapshots it holds.</summary>
        public int SnapshotCount => (int)raw.snapshot_count;

        /// <summary>How many sides the map has.</summary>
        public int SideCount => (int)raw.side_count;

        /// <summary>When its turns were sealed.</summary>
        public TurnMode Mode => (TurnMode)raw.mode;

        /// <summary>A turn's length in microseconds.</summary>
        public uint TurnUs => raw.turn_us;
    }

    /// <summary>A hash that was reported when a replay was recorded.</summary>
    public readonly struct RecordedSection
    {
        internal RecordedSection(string name, ulong hash)
        {
            Name = name;
            Hash = hash;
        }

        /// <summary>The section's name.</summary>
        public string Name { get; }

        /// <summary>Its hash.</summary>
        public ulong Hash { get; }
    }
}
