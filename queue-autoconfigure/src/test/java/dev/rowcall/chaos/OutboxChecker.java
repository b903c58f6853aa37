package dev.rowcall.chaos;

import dev.rowcall.harness.Broker;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;

/** Judges what a broker has got as a consumer would that drops repeats by their message id. It uses nothing of Rowcall. */
record OutboxChecker(Set<Integer> committed) {
    /** Each message's body is a number, and those of one key were committed in rising order. Returns a line for each that is wrong. */
    List<String> check(List<Broker.Received> messages) {
        List<String> wrong = new ArrayList<>();
        Set<String> ids = new HashSet<>();
        Set<Integer> missing = new TreeSet<>(committed);
        Map<String, Integer> latest = new HashMap<>();
        for (Broker.Received message :
                messages.stream().filter(each -> ids.add(each.id())).toList()) {
            int number = Integer.parseInt(message.body());
            Integer before = latest.put(message.key(), number);
            if (!missing.remove(number)) {
                wrong.add(number + (committed.contains(number) ? " came under two ids" : " was never committed"));
            } else if (before != null && before > number) {
                wrong.add(number + " came after " + before);
            }
        }
        missing.forEach(number -> wrong.add(number + " is lost"));
        return wrong;
    }
}
