package dev.rowcall.sample;

import dev.rowcall.JobQueue;
import dev.rowcall.JobStatus;
import jakarta.servlet.http.HttpServletRequest;
import java.io.IOException;
import java.time.Duration;
import org.jspecify.annotations.Nullable;
import org.springframework.http.HttpStatus;
import org.springframework.stereotype.Controller;
import org.springframework.ui.Model;
import org.springframework.util.Assert;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.ModelAttribute;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.server.ResponseStatusException;

@Controller
class OrderPages {

    private static final int TWO_DAYS = 2 * 24 * 60 * 60;

    private final JobQueue jobs;
    private final OncePerForm forms;

    OrderPages(JobQueue jobs, OncePerForm forms) {
        this.jobs = jobs;
        this.forms = forms;
    }

    @ModelAttribute("mayAct")
    boolean mayAct(HttpServletRequest request) {
        return request.isUserInRole(Security.ADMIN);
    }

    @GetMapping("/orders")
    String form() {
        return "orders";
    }

    @PostMapping("/orders")
    String place(
            @RequestParam String item,
            @RequestParam String seconds,
            @RequestParam(required = false) @Nullable String once)
            throws IOException {
        Assert.isTrue(!item.isBlank() && item.length() <= 100, "The item must have 1 to 100 characters");
        Duration timeToPay = Duration.ofSeconds(WholeNumbers.parse("time to pay", seconds, TWO_DAYS));
        return "redirect:/orders/"
                + forms.make(once, () -> jobs.enqueue(Fulfilment.QUEUE, new Fulfilment.Order(item.strip(), timeToPay)));
    }

    @GetMapping("/orders/{id}")
    String show(@PathVariable long id, Model model) {
        OrderView order = order(id);
        model.addAttribute("order", order);
        jobs.state(id, String.class).ifPresent(state -> model.addAttribute("state", state));
        if (order.job().status() == JobStatus.DONE) {
            jobs.awaitResult(id, Fulfilment.Receipt.class, Duration.ZERO)
                    .ifPresent(receipt -> model.addAttribute("receipt", receipt));
        }
        return "order";
    }

    @PostMapping("/orders/{id}/pay")
    String pay(@PathVariable long id) {
        if (!order(id).isPayable() || !jobs.signal(id, Fulfilment.PAID, new Fulfilment.Payment("card-4242"))) {
            throw new ResponseStatusException(
                    HttpStatus.CONFLICT, "The order no longer waits for its payment, so nothing was charged");
        }
        return "redirect:/orders/" + id;
    }

    @PostMapping("/orders/{id}/cancel")
    String cancel(@PathVariable long id) {
        if (!order(id).isPayable() || !jobs.signal(id, Fulfilment.CANCELLED, true)) {
            throw new ResponseStatusException(
                    HttpStatus.CONFLICT, "The order no longer waits for its payment, and was not cancelled");
        }
        return "redirect:/orders/" + id;
    }

    private OrderView order(long id) {
        return jobs.find(id)
                .filter(job -> job.queue().equals(Fulfilment.QUEUE))
                .map(OrderView::new)
                .orElseThrow(() -> new ResponseStatusException(HttpStatus.NOT_FOUND, "There is no such order"));
    }
}
