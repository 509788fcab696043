"""Offers ROS actions."""

from collections.abc import Callable
from typing import Any

from rclpy.action import ActionServer, CancelResponse
from rclpy.callback_groups import ReentrantCallbackGroup

from epf_msgs.msg import ErrorCode
from epf_reasoning.model.speech import Sentence, text_of
from epf_reasoning.ros.messages import sentence_message
from epf_reasoning.ros.serving.node import DEEP, ServingNode
from epf_reasoning.ros.serving.slow_services import SlowService
from epf_reasoning.ros.serving.workers import Cancelled

SERVER_OPTIONS = {
    "goal_service_qos_profile": DEEP,
    "result_service_qos_profile": DEEP,
    "cancel_service_qos_profile": DEEP,
    "feedback_pub_qos_profile": DEEP,
    "result_timeout": 60,
}

Listener = Callable[[Sentence], None]


def serve_sentences(
    node: ServingNode, kind: Any, name: str, handle: Callable[[Any, Any, Listener, Cancelled], None]
) -> None:
    """Offer an action whose handler runs in a worker thread, with sentences as feedback."""

    async def on_goal(goal: Any) -> Any:
        spoken: list[Sentence] = []

        def on_sentence(sentence: Sentence) -> None:
            feedback = kind.Feedback(sentence=sentence_message(len(spoken), sentence))
            spoken.append(sentence)
            node.workers.post(lambda: goal.publish_feedback(feedback))

        def cancelled() -> bool:
            return node.stopping.is_set() or goal.is_cancel_requested

        service = SlowService(
            node, lambda asked, reply: handle(asked, reply, on_sentence, cancelled)
        )
        result = await service.reply(goal.request, kind.Result())
        if goal.is_cancel_requested:
            goal.canceled()
            return kind.Result(
                error_code=ErrorCode.CANCELED,
                error_msg="canceled",
                text=text_of(spoken),
                sentences=[sentence_message(*each) for each in enumerate(spoken)],
            )
        (goal.succeed if result.success else goal.abort)()
        return result

    ActionServer(
        node,
        kind,
        name,
        on_goal,
        callback_group=ReentrantCallbackGroup(),
        cancel_callback=lambda _: CancelResponse.ACCEPT,
        **SERVER_OPTIONS,
    )
