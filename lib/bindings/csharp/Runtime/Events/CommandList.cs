using System.Collections;
using System.Collections.Generic;

namespace Lockstep
{
    /// <summary>
    /// A turn's commands, until the next poll. A <c>foreach</c> over them allocates nothing.
    /// </summary>
    public readonly struct CommandList : IReadOnlyList<Command>
    {
        private readonly Lease lease;
        private readonly Command[] commands;

        internal CommandList(Lease lease, Command[] commands, int count)
        {
            this.lease = lease;
            this.commands = commands;
            Count = count;
        }

        /// <inheritdoc/>
        public int Count { get; }

        /// <inheritdoc/>
        public Command this[int index]
        {
            get
            {
                lease.Check();
                return commands[Arguments.Index(index, Count, nameof(index))];
            }
        }

        /// <summary>Starts before the first command.</summary>
        public Enumerator GetEnumerator() => new Enumerator(this);

        IEnumerator<Command> IEnumerable<Command>.GetEnumerator() => GetEnumerator();

        IEnumerator IEnumerable.GetEnumerator() => GetEnumerator();

        /// <summary>A place in the list.</summary>
        public struct Enumerator : IEnumerator<Command>
        {
            private readonly CommandList list;
            private int index;

            internal Enumerator(CommandList list)
            {
                this.list = list;
                index = -1;
            }

            /// <inheritdoc/>
            public readonly Command Current => list[index];

            readonly object IEnumerator.Current => Current;

            /// <inheritdoc/>
            public bool MoveNext() => ++index < list.Count;

            /// <inheritdoc/>
            public void Reset() => index = -1;

            /// <inheritdoc/>
            public readonly void Dispose()
            {
            }
        }
    }
}
