package dev.rowcall.listener;

import dev.rowcall.QueueListener;
import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.springframework.aop.framework.autoproxy.AutoProxyUtils;
import org.springframework.aop.scope.ScopedProxyUtils;
import org.springframework.beans.factory.config.ConfigurableListableBeanFactory;
import org.springframework.core.MethodIntrospector;
import org.springframework.core.annotation.AnnotatedElementUtils;
import org.springframework.core.annotation.AnnotationUtils;

/** Finds annotated methods by bean name and type, which creates no bean and so finds lazy ones too. */
public final class ListenerMethods {

    private ListenerMethods() {}

    public static List<ListenerMethod> find(ConfigurableListableBeanFactory beans) {
        List<ListenerMethod> found = new ArrayList<>();
        for (String bean : beans.getBeanNamesForType(Object.class)) {
            if (ScopedProxyUtils.isScopedTarget(bean)) {
                continue;
            }
            String target = ScopedProxyUtils.getTargetBeanName(bean);
            Class<?> type = AutoProxyUtils.determineTargetClass(beans, beans.containsBean(target) ? target : bean);
            if (type == null
                    || type.getName().startsWith("org.springframework.")
                    || !AnnotationUtils.isCandidateClass(type, QueueListener.class)) {
                continue;
            }
            annotatedMethods(type)
                    .forEach((method, annotation) ->
                            found.add(new ListenerMethod(beans, bean, type, method, annotation)));
        }
        return found;
    }

    private static Map<Method, QueueListener> annotatedMethods(Class<?> type) {
        try {
            return MethodIntrospector.selectMethods(type, (MethodIntrospector.MetadataLookup<QueueListener>)
                    method -> AnnotatedElementUtils.findMergedAnnotation(method, QueueListener.class));
        } catch (IllegalStateException optionalDependencyMissing) {
            // A library's bean may mention a class that is absent, as Spring's own search for listeners allows.
            return Map.of();
        }
    }
}
