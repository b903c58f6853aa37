package shop

import java.time.ZonedDateTime

data class Order(val items: List<String>, val isGift: Boolean, val placed: ZonedDateTime, val note: String = "none") {
    val size get() = items.size
}
