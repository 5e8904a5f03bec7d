#nullable enable
using System;
using System.Collections.Generic;
using System.Linq;
using System.Reflection;
using System.Runtime.CompilerServices;
using System.Runtime.InteropServices;
using Seeway.Core;

namespace Seeway.Tests
{
    /// <summary>Each public method of a class whose name ends in Tests is a test, on an object of its own. An argument picks tests by name.</summary>
    internal static class Harness
    {
        static int Main(string[] arguments)
        {
            MethodInfo[] tests = typeof(Harness).Assembly.GetTypes().Where(type => type.Name.EndsWith("Tests"))
                .SelectMany(type => type.GetMethods(BindingFlags.Public | BindingFlags.Instance | BindingFlags.DeclaredOnly))
                .Where(test => arguments.Length == 0 || $"{test.DeclaringType!.Name}.{test.Name}".Contains(arguments[0])).ToArray();
            int failed = tests.Count(test => !Passes(test));
            Console.WriteLine($"{tests.Length - failed} of {tests.Length} passed");
            return failed == 0 && tests.Length > 0 ? 0 : 1;
        }

        static bool Passes(MethodInfo test)
        {
            object? suite = null;
            return Runs(() => test.Invoke(suite = Activator.CreateInstance(test.DeclaringType!), null)) & Runs(() => (suite as IDisposable)?.Dispose());

            bool Runs(Action part)
            {
                try
                {
                    part();
                    return true;
                }
                catch (Exception failure)
                {
                    Console.WriteLine($"FAIL {test.DeclaringType!.Name}.{test.Name}: {failure.GetBaseException()}");
                    return false;
                }
            }
        }
    }

    internal static class Check
    {
        /// <summary>Long enough for any batch on a loaded machine.</summary>
        public const int Patience = 120_000;
        public const float Dt = 1f / 60;

        public static readonly bool Long = Environment.GetEnvironmentVariable("SEEWAY_LONG") == "1";

        public static void True(bool holds, string what = "", [CallerLineNumber] int line = 0)
        {
            if (!holds) throw new Exception($"line {line}: {what}");
        }

        public static void Equal<T>(T expected, T got, [CallerLineNumber] int line = 0) =>
            True(EqualityComparer<T>.Default.Equals(expected, got), $"expected {expected}, got {got}", line);

        public static void Near(double expected, double got, double within, [CallerLineNumber] int line = 0) =>
            True(Math.Abs(expected - got) <= within, $"expected {expected} to within {within}, got {got}", line);

        /// <summary>Compares a log with its entries joined by commas, and empties it.</summary>
        public static void Took(string expected, List<string> log, [CallerLineNumber] int line = 0)
        {
            string got = string.Join(", ", log);
            log.Clear();
            Equal(expected, got, line);
        }

        public static T Throws<T>(Action action, string saying = "", [CallerLineNumber] int line = 0) where T : Exception
        {
            try
            {
                action();
            }
            catch (T failure)
            {
                True(failure.Message.Contains(saying), $"expected \"{saying}\" in \"{failure.Message}\"", line);
                return failure;
            }
            throw new Exception($"line {line}: expected {typeof(T).Name}");
        }

        public static void AllocatesNothing(Action action, [CallerLineNumber] int line = 0)
        {
            Equal(0, Allocated(action), line);
            // Mono's Boehm collector keeps no count. Everywhere else, show that the count moves.
            if (Environment.GetEnvironmentVariable("SEEWAY_TEST_BOEHM") == "1") return;
            True(Allocated(() => GC.KeepAlive(new byte[1])) > 0, "the runtime does not count allocations", line);
        }

        /// <summary>The library's handle of a context, for <see cref="IsOpen"/>.</summary>
        public static ulong HandleOf(Context context) => (ulong)typeof(Handle).GetProperty("Value", BindingFlags.NonPublic | BindingFlags.Instance)!.GetValue(context)!;

        public static ulong[] OpenContexts() =>
            ((System.Collections.IDictionary)typeof(Context).GetField("Open", BindingFlags.NonPublic | BindingFlags.Static)!.GetValue(null)!).Keys.Cast<ulong>().ToArray();

        /// <summary>Asks the library itself.</summary>
        public static bool IsOpen(ulong context)
        {
            var info = new uint[38];
            info[0] = 4 * 38;
            return seeway_context_info(context, info) == 0;
        }

        static long Allocated(Action action)
        {
            long before = GC.GetAllocatedBytesForCurrentThread();
            action();
            return GC.GetAllocatedBytesForCurrentThread() - before;
        }

        [DllImport("seeway")]
        static extern int seeway_context_info(ulong context, [In, Out] uint[] info);
    }
}
