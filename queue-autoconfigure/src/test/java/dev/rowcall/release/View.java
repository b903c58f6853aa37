package dev.rowcall.release;

import dev.rowcall.JobQueue;
import dev.rowcall.newsletter.Newsletters;
import dev.rowcall.newsletter.Suppressions;
import java.lang.reflect.Method;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.springframework.context.ApplicationContext;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.util.ClassUtils;
import org.springframework.util.ReflectionUtils;

/**
 * All that the public API shows of a database, a line for each thing. It calls every getter that it finds, so it suits any release.
 *
 * @param known the getters to call
 */
record View(ApplicationContext context, Predicate<Method> known) {

    List<String> lines() {
        JobQueue jobs = context.getBean(JobQueue.class);
        Newsletters newsletters = context.getBean(Newsletters.class);
        List<String> addresses = texts("select distinct newsletter_recipient_email from newsletter_recipient");
        return Stream.of(
                        ids("rowcall_job").map(id -> "job " + show(jobs.find(id))),
                        ids("rowcall_group").map(id -> "group " + show(jobs.findGroup(id))),
                        texts("select distinct queue from rowcall_job").stream()
                                .map(queue -> "queue " + queue + " paused=" + jobs.isPaused(queue)),
                        newsletters.latest(100).stream().map(id -> "newsletter " + show(newsletters.find(id))),
                        addresses.stream()
                                .flatMap(address -> newsletters.findAddress(address).stream())
                                .map(recipient -> "recipient " + show(recipient)),
                        Stream.concat(addresses.stream(), Stream.of("erased@example.com"))
                                .map(address -> "address " + address + " "
                                        + context.getBean(Suppressions.class).find(address)),
                        context.getBeansOfType(Program.class).values().stream()
                                .flatMap(program -> program.settings().map(this::show)))
                .flatMap(lines -> lines)
                .toList();
    }

    private Stream<Long> ids(String table) {
        return texts("select id from " + table).stream().map(Long::valueOf).sorted();
    }

    private List<String> texts(String query) {
        return context.getBean(JdbcTemplate.class).queryForList(query, String.class).stream()
                .sorted()
                .toList();
    }

    private String show(Object value) {
        if (value instanceof Optional<?> optional) {
            return optional.map(this::show).orElse("");
        }
        if (value instanceof List<?> list) {
            return list.stream().map(each -> "[" + show(each) + "]").collect(Collectors.joining());
        }
        if (value instanceof Map<?, ?> map) {
            return map.isEmpty() ? "" : new TreeMap<>(map).toString();
        }
        List<Method> getters = ClassUtils.getAllInterfacesAsSet(value).stream()
                .filter(type -> Api.isPublic(type.getName()))
                .flatMap(type -> Stream.of(type.getMethods()))
                .filter(method -> method.getParameterCount() == 0)
                .filter(known)
                .sorted(Comparator.comparing(Method::getName))
                .toList();
        if (getters.isEmpty()) {
            return value.toString().lines().map(String::strip).collect(Collectors.joining(" | "));
        }
        return getters.stream()
                .map(getter -> getter.getName() + "=" + show(ReflectionUtils.invokeMethod(getter, value)))
                .filter(text -> !text.endsWith("="))
                .collect(Collectors.joining(" "));
    }
}
