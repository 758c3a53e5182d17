using System;
using Lockstep.Native;
using static Lockstep.Native.Api;

namespace Lockstep
{
    /// <summary>
    /// The numbers of a predicting game's worlds. Spare worlds are numbered from 2.
    /// </summary>
    public static class Worlds
    {
        /// <summary>It runs the sealed turns, and never meets a guess.</summary>
        public const int Verified = LSTEP_WORLD_VERIFIED;

        /// <summary>It runs ahead, and is the one to draw.</summary>
        public const int Predicted = LSTEP_WORLD_PREDICTED;

        /// <summary>The most spare worlds that there can be.</summary>
        public const int SparesMax = LSTEP_SPARE_WORLDS_MAX;
    }

    /// <summary>Choices for prediction, to be combined.</summary>
    [Flags]
    public enum PredictionFlags
    {
        /// <summary>The defaults.</summary>
        None = 0,

        /// <summary>
        /// Offline or in a replay: rewind in every frame, and report a desync if a rerun has other
        /// hashes.
        /// </summary>
        Check = LSTEP_PREDICT_CHECK,

        /// <summary>Only a part of the game is predicted, so every sealed turn rewinds.</summary>
        Partial = LSTEP_PREDICT_PARTIAL,
    }

    /// <summary>How to predict. A property that is left at 0 has its default.</summary>
    public sealed class PredictionOptions
    {
        /// <summary>Choices that are either on or off.</summary>
        public PredictionFlags Flags { get; set; }

        /// <summary>How far the predicted world may run ahead. The default is 400.</summary>
        public uint WindowMs { get; set; }

        /// <summary>Holds this peer's input back, for shallower rollbacks.</summary>
        public uint DelayTurns { get; set; }

        /// <summary>
        /// How many copies of the latest predicted turns the game keeps, to shorten reruns.
        /// </summary>
        public uint SpareWorlds { get; set; }

        /// <summary>The least number of turns between two rewinds. The default is 1.</summary>
        public uint RewindTurns { get; set; }

        internal unsafe lstep_prediction Raw => new lstep_prediction
        {
            size = (uint)sizeof(lstep_prediction),
            flags = (uint)Flags,
            window_ms = WindowMs,
            delay_turns = DelayTurns,
            spare_worlds = SpareWorlds,
            rewind_turns = RewindTurns,
        };
    }
}
