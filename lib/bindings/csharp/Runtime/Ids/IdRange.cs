using Lockstep.Native;

namespace Lockstep
{
    /// <summary>A run of IDs, and the run that replaces it.</summary>
    public readonly struct IdRange
    {
        private readonly lstep_range raw;

        /// <summary>
        /// Maps <c>from + i</c> to <c>to + i</c> for each <c>i</c> below <c>count</c>, or all of
        /// them to none if <c>to</c> is none.
        /// </summary>
        public IdRange(ulong from, ulong to, ulong count) =>
            raw = new lstep_range { from = from, to = to, count = count };

        /// <summary>The first old ID.</summary>
        public ulong From => raw.from;

        /// <summary>The first new ID, or <see cref="Ids.None"/>.</summary>
        public ulong To => raw.to;

        /// <summary>The length of the run.</summary>
        public ulong Count => raw.count;
    }
}
