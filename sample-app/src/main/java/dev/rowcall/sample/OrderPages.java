package dev.rowcall.sample;

import dev.rowcall.JobInfo;
import dev.rowcall.JobQueue;
import dev.rowcall.JobStatus;
import java.time.Duration;
import org.springframework.http.HttpStatus;
import org.springframework.stereotype.Controller;
import org.springframework.ui.Model;
import org.springframework.util.Assert;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.server.ResponseStatusException;

@Controller
class OrderPages {

    private static final int TWO_DAYS = 2 * 24 * 60 * 60;

    private final JobQueue jobs;

    OrderPages(JobQueue jobs) {
        this.jobs = jobs;
    }

    @GetMapping("/orders")
    String form() {
        return "orders";
    }

    @PostMapping("/orders")
    String place(@RequestParam String item, @RequestParam String seconds) {
        Assert.isTrue(!item.isBlank() && item.length() <= 100, "The item must have 1 to 100 characters");
        Duration timeToPay = Duration.ofSeconds(WholeNumbers.parse("time to pay", seconds, TWO_DAYS));
        return "redirect:/orders/" + jobs.enqueue(Fulfilment.QUEUE, new Fulfilment.Order(item.strip(), timeToPay));
    }

    @GetMapping("/orders/{id}")
    String show(@PathVariable long id, Model model) {
        JobInfo order = order(id);
        model.addAttribute("order", order).addAttribute("payable", awaitsPayment(order));
        jobs.state(id, String.class).ifPresent(state -> model.addAttribute("state", state));
        if (order.status() == JobStatus.DONE) {
            jobs.awaitResult(id, Fulfilment.Receipt.class, Duration.ZERO)
                    .ifPresent(receipt -> model.addAttribute("receipt", receipt));
        }
        return "order";
    }

    @PostMapping("/orders/{id}/pay")
    String pay(@PathVariable long id) {
        if (!jobs.signal(order(id).id(), Fulfilment.PAID, new Fulfilment.Payment("card-4242"))) {
            throw new ResponseStatusException(HttpStatus.CONFLICT, "The order has ended, and was not charged again");
        }
        return "redirect:/orders/" + id;
    }

    @PostMapping("/orders/{id}/cancel")
    String cancel(@PathVariable long id) {
        if (!awaitsPayment(order(id)) || !jobs.signal(id, Fulfilment.CANCELLED, true)) {
            throw new ResponseStatusException(
                    HttpStatus.CONFLICT, "The order no longer waits for its payment, and was not cancelled");
        }
        return "redirect:/orders/" + id;
    }

    private static boolean awaitsPayment(JobInfo order) {
        return order.waitingFor()
                .filter(wait -> wait.name().equals(Fulfilment.PAID))
                .isPresent();
    }

    private JobInfo order(long id) {
        return jobs.find(id)
                .filter(job -> job.queue().equals(Fulfilment.QUEUE))
                .orElseThrow(() -> new ResponseStatusException(HttpStatus.NOT_FOUND, "There is no such order"));
    }
}
