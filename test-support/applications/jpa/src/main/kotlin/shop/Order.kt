package shop

import dev.rowcall.QueueName
import java.time.ZonedDateTime

data class Order(val items: List<String>, val isGift: Boolean, val placed: ZonedDateTime, val note: String = "none") {
    val size get() = items.size
}

@QueueName("refunds")
sealed interface Refund {
    data class Full(val order: Long) : Refund

    data class Partial(val order: Long, val cents: Int) : Refund
}
