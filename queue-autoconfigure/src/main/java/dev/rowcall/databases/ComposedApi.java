package dev.rowcall.autoconfigure;

import java.lang.reflect.InvocationHandler;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Proxy;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.springframework.util.ClassUtils;

/** Makes a bean of a public interface from the objects that each answer a part of it, as Spring Data does with a repository's fragments. */
final class ComposedApi implements InvocationHandler {

    private record Target(Object part, Method method) {}

    private final Class<?> api;
    private final Map<Method, Target> targets = new HashMap<>();

    private ComposedApi(Class<?> api, List<Object> parts) {
        this.api = api;
        for (Method call : api.getMethods()) {
            parts.forEach(part -> Optional.ofNullable(
                            ClassUtils.getMethodIfAvailable(part.getClass(), call.getName(), call.getParameterTypes()))
                    .ifPresent(method -> targets.put(call, new Target(part, method))));
        }
    }

    static <T> T of(Class<T> api, List<Object> parts) {
        return api.cast(
                Proxy.newProxyInstance(api.getClassLoader(), new Class<?>[] {api}, new ComposedApi(api, parts)));
    }

    @Override
    @SuppressWarnings("ReferenceEquality")
    public @Nullable Object invoke(Object proxy, Method call, Object[] arguments) throws Throwable {
        Target target = targets.get(call);
        if (target != null) {
            try {
                return target.method().invoke(target.part(), arguments);
            } catch (InvocationTargetException thrown) {
                throw thrown.getTargetException();
            }
        }
        if (call.isDefault()) {
            return InvocationHandler.invokeDefault(proxy, call, arguments);
        }
        return switch (call.getName()) {
            case "equals" -> proxy == arguments[0];
            case "hashCode" -> System.identityHashCode(proxy);
            case "toString" -> "Rowcall's " + api.getSimpleName();
            default -> throw new UnsupportedOperationException("No feature of this build answers " + call.getName());
        };
    }
}
