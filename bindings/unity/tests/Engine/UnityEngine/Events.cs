namespace UnityEngine.Events
{
    public delegate void UnityAction();

    public delegate void UnityAction<T0>(T0 arg0);

    public delegate void UnityAction<T0, T1, T2>(T0 arg0, T1 arg1, T2 arg2);

    public class UnityEvent
    {
        UnityAction listeners;

        public void AddListener(UnityAction call) => listeners += call;
        public void Invoke() => listeners?.Invoke();
    }

    public class UnityEvent<T0>
    {
        UnityAction<T0> listeners;

        public void AddListener(UnityAction<T0> call) => listeners += call;
        public void Invoke(T0 arg0) => listeners?.Invoke(arg0);
    }

    public class UnityEvent<T0, T1, T2>
    {
        UnityAction<T0, T1, T2> listeners;

        public void AddListener(UnityAction<T0, T1, T2> call) => listeners += call;
        public void Invoke(T0 arg0, T1 arg1, T2 arg2) => listeners?.Invoke(arg0, arg1, arg2);
    }
}
