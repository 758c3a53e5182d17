using static Lockstep.Native.Api;

namespace Lockstep
{
    /// <summary>What a side's number is for.</summary>
    public enum PlayerClass
    {
        /// <summary>Below 0.</summary>
        Invalid = LSTEP_CLASS_INVALID,

        /// <summary>0, which is no side.</summary>
        None = LSTEP_CLASS_NONE,

        /// <summary>1 to 127, which a map may not use.</summary>
        Observer = LSTEP_CLASS_OBSERVER,

        /// <summary>128 to 255.</summary>
        Playable = LSTEP_CLASS_PLAYABLE,

        /// <summary>256 to 511, which are always automatic.</summary>
        Unplayable = LSTEP_CLASS_UNPLAYABLE,

        /// <summary>512 and up.</summary>
        Reserved = LSTEP_CLASS_RESERVED,
    }

    /// <summary>The ranges of sides' numbers, which are plain <c>int</c> values.</summary>
    public static class Players
    {
        /// <summary>No side.</summary>
        public const int None = LSTEP_PLAYER_NONE;

        /// <summary>What a peer with no side plays.</summary>
        public const int Observer = LSTEP_PLAYER_OBSERVER;

        /// <summary>The first side that a peer can claim.</summary>
        public const int PlayableMin = LSTEP_PLAYER_PLAYABLE_MIN;

        /// <summary>The first side that no peer can claim.</summary>
        public const int Neutral = LSTEP_PLAYER_NEUTRAL;

        /// <summary>The first number that is no side.</summary>
        public const int End = LSTEP_PLAYER_END;

        /// <summary>
        /// For <see cref="Session.Claim"/>: the lowest free side, unless this peer has one.
        /// </summary>
        public const int Any = LSTEP_PLAYER_ANY;

        /// <summary>The range that a side's number is in.</summary>
        public static PlayerClass ClassOf(int player)
        {
            Library.Require();
            return (PlayerClass)lstep_player_class(player);
        }
    }
}
