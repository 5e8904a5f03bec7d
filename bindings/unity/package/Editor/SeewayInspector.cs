#nullable enable
using System.Collections.Generic;
using UnityEditor;
using UnityEngine;
using UnityEngine.AI;

namespace Seeway
{
    /// <summary>The usual inspector, under what is wrong with the component's setup.</summary>
    [CustomEditor(typeof(SeewayBehaviour), true), CanEditMultipleObjects]
    internal sealed class SeewayInspector : Editor
    {
        // Finding the warnings walks all the geometry below a component, which is too slow for every repaint.
        const double SecondsBetweenChecks = 1;

        readonly List<string> warnings = new List<string>();
        double nextCheck;

        public override void OnInspectorGUI()
        {
            var behaviour = (SeewayBehaviour)target;
            // Unity needs the same controls in a repaint as in the layout before it.
            if (Event.current.type == EventType.Layout && EditorApplication.timeSinceStartup >= nextCheck)
            {
                nextCheck = EditorApplication.timeSinceStartup + SecondsBetweenChecks;
                warnings.Clear();
                if (FindAnyObjectByType<SeewayWorld>() == null) warnings.Add("No loaded scene has a Seeway World. It does nothing until one has.");
                behaviour.AddWarnings(warnings);
            }
            foreach (string warning in warnings) EditorGUILayout.HelpBox(warning, MessageType.Warning);
            if (behaviour is SeewayAgent && behaviour.TryGetComponent(out NavMeshAgent _))
            {
                EditorGUILayout.HelpBox("While the Nav Mesh Agent is enabled, its path, size, speed, acceleration and priority replace those below.", MessageType.Info);
            }
            if (DrawDefaultInspector()) nextCheck = 0;
        }
    }
}
