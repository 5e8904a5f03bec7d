[assembly: System.Runtime.CompilerServices.InternalsVisibleTo("Seeway.Editor")]
