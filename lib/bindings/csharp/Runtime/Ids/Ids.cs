using static Lockstep.Native.Api;

namespace Lockstep
{
    /// <summary>Where an entity's ID came from.</summary>
    public enum IdKind
    {
        /// <summary>It names no entity.</summary>
        None = LSTEP_KIND_NONE,

        /// <summary>From the map or the coordinator. It is the same for everyone.</summary>
        Global = LSTEP_KIND_GLOBAL,

        /// <summary>From the simulation. It is the same for everyone.</summary>
        Derived = LSTEP_KIND_DERIVED,

        /// <summary>From a receipt. Only its creator knows it.</summary>
        Provisional = LSTEP_KIND_PROVISIONAL,

        /// <summary>The number is too high to be an ID.</summary>
        Invalid = LSTEP_KIND_INVALID,
    }

    /// <summary>The ranges of entity IDs, which are plain <c>ulong</c> values.</summary>
    public static class Ids
    {
        /// <summary>No entity.</summary>
        public const ulong None = LSTEP_ID_NONE;

        /// <summary>The first global ID.</summary>
        public const ulong GlobalMin = LSTEP_ID_GLOBAL_MIN;

        /// <summary>The first derived ID.</summary>
        public const ulong DerivedMin = LSTEP_ID_DERIVED_MIN;

        /// <summary>The first provisional ID.</summary>
        public const ulong ProvisionalMin = LSTEP_ID_PROVISIONAL_MIN;

        /// <summary>The first number that is no ID.</summary>
        public const ulong End = LSTEP_ID_END;

        /// <summary>The range that an ID is in.</summary>
        public static IdKind KindOf(ulong id)
        {
            Library.Require();
            return (IdKind)lstep_id_kind(id);
        }
    }
}
