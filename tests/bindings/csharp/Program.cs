using System;
using System.Globalization;
using System.Linq;
using System.Reflection;
using System.Runtime.InteropServices;

namespace Lockstep.Tests
{
    // Usage: Tests.dll test [NAME] | layout | version | abandon | unload | peer ARGUMENTS |
    //                  first [ADDRESS] | damaged
    internal static class Program
    {
        private static int Main(string[] arguments)
        {
            switch (arguments[0])
            {
                case "peer":
                    int Number(int at) => int.Parse(arguments[at], CultureInfo.InvariantCulture);
                    return Peer.Play(arguments[1], Number(2), Number(3));
                case "first":
                    FirstMatch.Main(arguments.Skip(1).ToArray());
                    return 0;
                case "abandon":
                    TransportTests.LeaveASessionOpen();
                    return 0;
                case "unload":
                    TransportTests.UnloadDomainsWithOpenSessions();
                    return 0;
                case "damaged":
                    HostWithDamagedSnapshots();
                    return 0;
                case "layout":
                    PrintLayout();
                    return 0;
                case "version":
                    var refusal = Checks.Refused(Result.Version, () => Checks.Offline().Dispose());
                    Console.WriteLine(refusal.Message);
                    return 0;
                default:
                    return RunTests(arguments.ElementAtOrDefault(1) ?? "");
            }
        }

        // A test is a public method of a class whose name ends in Tests.
        private static int RunTests(string filter)
        {
            MethodInfo[] tests = typeof(Program).Assembly.GetTypes()
                .Where(type => type.Name.EndsWith("Tests", StringComparison.Ordinal))
                .SelectMany(type => type.GetMethods(BindingFlags.Public | BindingFlags.Static))
                .Where(test => test.Name.Contains(filter)).ToArray();
            int failures = 0;
            foreach (MethodInfo test in tests)
            {
                try
                {
                    test.Invoke(null, null);
                }
                catch (TargetInvocationException failure)
                {
                    Console.WriteLine($"FAILED {test.Name}: {failure.InnerException}");
                    failures++;
                }
            }
            string runtime = RuntimeInformation.FrameworkDescription;
            Console.WriteLine($"{failures} of {tests.Length} C# tests fail on {runtime}");
            return failures == 0 && tests.Length > 0 ? 0 : 1;
        }

        // It passes for the example's host until it is killed.
        private static void HostWithDamagedSnapshots()
        {
            SessionConfig config = Checks.Loopback("host", SessionFlags.Snapshots);
            (config.Game, config.SnapshotTurns) = ("bombs 1", 5);
            using var session = new Session(config);
            session.Host();
            session.SetSides(new[] { new MapSide(Checks.Side), new MapSide(Checks.OtherSide) });
            session.SetReady();
            session.Start(new StartOptions { Mode = TurnMode.Clock });
            Checks.Await(session, SessionEventType.Start);
            session.Loaded();
            while (true)
            {
                SessionEvent wanted = Checks.Await(session, SessionEventType.SnapshotWanted);
                session.GiveSnapshot(wanted.Snapshot.NextTurn, Checks.Bytes(1));
                Console.WriteLine($"join 127.0.0.1:{session.Port}");
            }
        }

        private static void PrintLayout()
        {
            foreach (Type type in typeof(Native.Api).Assembly.GetTypes()
                .Where(type => type.Namespace == "Lockstep.Native")
                .Where(type => type.IsValueType && !type.IsNested)
                .OrderBy(type => type.MetadataToken))
            {
                Console.WriteLine($"{type.Name} {Marshal.SizeOf(type)}");
                foreach (string field in type.GetFields().Select(field => field.Name))
                    Console.WriteLine($"{type.Name}.{field} {Marshal.OffsetOf(type, field)}");
            }
        }
    }
}
